import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { Client } from '../support/client.js';
import { RawClient, statusOf } from '../support/http.js';
import {
  DEFAULT_LIMITS,
  create,
  eventually,
  gather,
  sleep,
  stopwatch,
  suite,
} from '../support/index.js';
import { setLimit } from '../support/system.js';

const IDLE_CUT_MS = 60_000;

/** A proxy that, like nginx, ends a connection on which the relay has said nothing for a minute. */
async function impatientProxy(relay) {
  const server = net.createServer((client) => {
    const upstream = net.connect(relay.port, '127.0.0.1');
    const cut = () => [client, upstream].forEach((socket) => socket.destroy());
    const timer = setTimeout(cut, IDLE_CUT_MS).unref();
    upstream.on('data', () => timer.refresh());
    client.on('error', cut).pipe(upstream).on('error', cut).pipe(client);
    relay.defer(cut);
  });
  relay.defer(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { connect: () => Client.connect(`ws://127.0.0.1:${server.address().port}/ws`) };
}

suite('on the default clocks', { backends: ['disk'], settings: DEFAULT_LIMITS }, (test) => {
  for (const [name, settings] of [
    ['', {}],
    [', also with a long presence timeout', { 'rooms.presence_timeout': '1h' }],
  ]) {
    test(`a silent room outlives a proxy's 60-second idle cut${name}`, settings, async (relay) => {
      const [host, guest] = await gather(await impatientProxy(relay), 2);
      await sleep(IDLE_CUT_MS + 2000);
      await guest.expect(host.post('still here'));
    });
  }

  test('a request has 10 s', async (relay) => {
    const waiting = stopwatch();
    await (await RawClient.connect(relay)).trickle().isHungUpOn();
    waiting.assertAtLeast(10_000);
  });

  test('a first command has 15 s', async (relay) => {
    const waiting = stopwatch();
    await (await relay.connect()).expectEnd(1001);
    waiting.assertAtLeast(15_000);
  });

  test('/readyz recovers from a refused write, though nobody writes again', async (relay) => {
    const host = await create(relay);
    const lift = setLimit(relay, 'fsize', 0);
    host.post('refused');
    await host.expectEnd(1013);
    assert.equal(await statusOf(relay, '/readyz'), 503);
    lift();
    await eventually(async () => (await statusOf(relay, '/readyz')) === 200, 'readiness', 250);
  });
});
