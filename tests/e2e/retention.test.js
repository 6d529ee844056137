import assert from 'node:assert/strict';
import {
  admit,
  create,
  eventually,
  expectRoomDeleted,
  fill,
  gather,
  sleep,
  stopwatch,
  suite,
} from './support/index.js';

const RETENTION_MS = 4000;
const settings = { 'rooms.retention': `${RETENTION_MS}ms` };

const RENEWALS = {
  join: (relay, host) => admit(relay, [host]),
  send: (relay, host) => fill(host, 1),
  start: (relay, host) => {
    host.send({ op: 'start', round: 1 });
    return host.expect({ op: 'started' });
  },
};

suite('retention', { settings }, (test) => {
  test('an idle room expires under its members', async (relay) => {
    const idle = stopwatch();
    const members = await gather(relay, 2);
    for (const member of members) await member.expectClosed('expired');
    idle.assertAtLeast(RETENTION_MS);
    await expectRoomDeleted(relay, members);
  });

  test('a room that nobody is connected to expires too', async (relay) => {
    const host = await create(relay);
    host.drop();
    // A younger room serves as the clock: once it has expired, the older one must have.
    await sleep(100);
    await (await create(relay)).expectClosed('expired');
    await expectRoomDeleted(relay, [host]);
  });

  for (const [command, renew] of Object.entries(RENEWALS)) {
    test(`${command} starts the time afresh`, async (relay) => {
      const host = await create(relay);
      await sleep(0.4 * RETENTION_MS);
      const idle = stopwatch();
      await renew(relay, host);
      await host.expectClosed('expired');
      idle.assertAtLeast(RETENTION_MS);
    });
  }

  test('resume, chat, lock, ping and dropped repeats do not keep a room', async (relay) => {
    const [host, watcher] = await gather(relay, 2);
    const repeats = [
      { op: 'send', id: 1, data: 'x' },
      { op: 'start', round: 1 },
    ];
    host.send(...repeats);
    const fidget = async () => {
      const client = await relay.connect();
      client.send({ op: 'resume', token: host.welcome.token }, ...repeats);
      client.send({ op: 'chat', text: 'hi' }, { op: 'lock', locked: true }, { op: 'ping' });
      return (await client.next())?.code === 'bad_token';
    };
    await eventually(fidget, 'the room to expire', RETENTION_MS / 10);
    assert.equal((await watcher.readToEnd()).frames.at(-1).reason, 'expired');
  });
});
