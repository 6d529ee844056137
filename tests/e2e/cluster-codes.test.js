import assert from 'node:assert/strict';
import { range } from './support/engine.js';
import { assertFields, create, fill, resume, sleep, suite, times } from './support/index.js';
import { Streams } from './support/streams.js';

const TIMEOUT_MS = 3000;

async function roomAt(cluster, code) {
  return (await (await cluster.connect()).enter({ op: 'join', code })).welcome.room;
}

suite("a cluster's codes", { backends: ['nats'] }, (test) => {
  test('are never shared by creates that race for the last few', async (cluster) => {
    const free = [...range(6, 20_000), ...range(6, 70_000)].map(String);
    await (await Streams.open(cluster)).takeCodesExcept(free);
    const hosts = await times(free.length + 3, () => cluster.connect());
    await Promise.all(hosts.map((host) => host.enter({ op: 'create', game: 'test' })));

    const coded = hosts.map(({ welcome }) => welcome).filter(({ code }) => code !== null);
    const codes = coded.map(({ code }) => code).sort();
    assert.deepEqual(codes, [...new Set(codes)], 'a code was given twice');
    for (const { code, room } of coded) assert.equal(await roomAt(cluster, code), room);
    assert.deepEqual(codes, free, 'a room went without a code while one was free');
  });

  test(
    'are taken from a deserted room when none is free, and never from an occupied one',
    { 'rooms.presence_timeout': `${TIMEOUT_MS}ms` },
    async (cluster) => {
      const occupied = await create(cluster);
      const deserted = await create(cluster);
      const entries = await fill(deserted, 2);
      deserted.drop();
      const codes = [occupied, deserted].map(({ welcome }) => welcome.code);
      const streams = await Streams.open(cluster);
      await Promise.all([streams.takeCodesExcept(codes), sleep(1.5 * TIMEOUT_MS)]);

      const heir = await create(cluster);
      assertFields(heir.welcome, { code: codes[1] });
      for (let relays = 0; relays < 3; relays++) {
        assertFields((await create(cluster)).welcome, { code: null });
      }
      const back = await resume(cluster, deserted);
      assertFields(back.welcome, { room: deserted.welcome.room, code: null });
      await back.expectAll(entries);
      assert.equal(await roomAt(cluster, codes[0]), occupied.welcome.room);

      // The former holder must not free the code on its way out.
      back.send({ op: 'close' });
      await back.expectClosed('host');
      await streams.holds('ages', 5);
      assert.equal(await roomAt(cluster, codes[1]), heir.welcome.room);
    },
  );
});
