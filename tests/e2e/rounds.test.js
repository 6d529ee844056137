import assert from 'node:assert/strict';
import { assertFields, create, fill, gather, join, resume, suite } from './support/index.js';

const start = (round) => ({ op: 'start', round });

suite('rounds', (test) => {
  test('start gives all members one seed, fresh for each round and room', async (relay) => {
    const seeds = new Set();
    for (const [host, guest] of [await gather(relay, 2), await gather(relay, 2)]) {
      for (const round of [1, 2, 3]) {
        host.send(start(round));
        const entry = await host.expect({ op: 'started', seq: round, round });
        assert.match(entry.seed, /^[0-9a-f]{32}$/i);
        await guest.expect(entry);
        seeds.add(entry.seed);
      }
    }
    assert.equal(seeds.size, 6);
  });

  test('a start for a round that has begun is dropped in silence', async (relay) => {
    const members = await gather(relay, 2);
    members[0].send(start(1), start(1), start(2), start(1), start(2));
    for (const member of members) {
      await member.expectAll([1, 2].map((round) => ({ op: 'started', seq: round, round })));
      await member.expectNothing();
    }
  });

  test('a skipped or malformed round is a bad_request', async (relay) => {
    const host = await create(relay);
    for (const round of [2, 2 ** 32 + 1, undefined, -1, 1.5, '1', true]) {
      await host.expectRefusal(start(round), 'bad_request', 'round');
    }
    host.send(start(1));
    await host.expect({ op: 'started', seq: 1, round: 1 });
  });

  test(
    'welcome repeats a round whose entry has left the log',
    { 'rooms.log_size': 2 },
    async (relay) => {
      const host = await create(relay);
      host.send(start(1), start(2));
      await host.expect({ round: 1 });
      const { seed } = await host.expect({ round: 2 });
      await fill(host, 2);

      assertFields((await join(relay, host)).welcome, { round: 2, seed, first: 3 });
      const back = await resume(relay, host, 4);
      assertFields(back.welcome, { round: 2, seed });
      back.send(start(2));
      await back.expectNothing();
    },
  );
});
