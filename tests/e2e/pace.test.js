import assert from 'node:assert/strict';
import { DEFAULT_LIMITS, create, fill, gather, resume, stopwatch, suite } from './support/index.js';

const BURST = 100;
const FRAME_MS = 50;

suite('a fast sender', { backends: ['disk'], settings: DEFAULT_LIMITS }, (test) => {
  test('is slowed to 20 frames a second after 100, and loses none', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const sending = stopwatch();
    const entries = await fill(host, BURST + 30);
    sending.assertAtLeast(29 * FRAME_MS);
    await guest.expectAll(entries);
  });

  // At this pace, a wait behind the sender would outlast the test's patience.
  const slow = { 'limits.messages_per_second': 1 };
  test('holds up nobody else in its room', slow, async (relay) => {
    const [host, guest] = await gather(relay, 2);
    for (let count = 0; count < 500; count++) host.post('too much');
    guest.post('in passing');
    assert.ok((await guest.drain()).some((entry) => entry.data === 'in passing'));
  });

  test('gets no new burst from a resume', async (relay) => {
    let host = await create(relay);
    const sending = stopwatch();
    await fill(host, BURST);
    for (let count = 0; count < 3; count++) {
      host.drop();
      host = await resume(relay, host, host.lastId);
      await fill(host, 10);
    }
    sending.assertAtLeast(29 * FRAME_MS);
  });

  test('is slowed without a seat too, whatever its frames hold', async (relay) => {
    const client = await relay.connect();
    const sending = stopwatch();
    for (let count = 0; count < BURST / 2 + 15; count++) client.send({ op: 'ping' }, 'nonsense');
    for (let count = 0; count < BURST / 2 + 15; count++) {
      await client.expectAll([{ op: 'pong' }, { code: 'bad_request' }]);
    }
    sending.assertAtLeast(29 * FRAME_MS);
  });

  const shortTimeout = { 'rooms.presence_timeout': '2s' };
  test('does not turn gone while its pongs wait behind its sends', shortTimeout, async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await guest.expectAll(await fill(host, BURST + 50));
    await guest.expectNothing();
  });
});
