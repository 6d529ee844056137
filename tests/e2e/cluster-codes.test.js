import assert from 'node:assert/strict';
import { range } from './support/engine.js';
import { assertFields, create, fill, resume, sleep, suite, times } from './support/index.js';
import { Streams } from './support/streams.js';

const TIMEOUT_MS = 3000;
const RACERS = 30;

// A relay searches a thousand codes at a time. Where one is free, any two that meet collide.
const LAST_CODES = {
  'far apart': range(90, 10).map((thousands) => 1000 * thousands),
  'side by side': range(RACERS, 20_000),
};

async function roomAt(cluster, code) {
  return (await (await cluster.connect()).enter({ op: 'join', code })).welcome.room;
}

suite("a cluster's codes", { backends: ['nats'] }, (test) => {
  for (const [where, free] of Object.entries(LAST_CODES)) {
    test(`go one each to creates that race for the last few, ${where}`, async (cluster) => {
      await (await Streams.open(cluster)).takeCodesExcept(free);
      const hosts = await times(RACERS, () => cluster.connect());
      await Promise.all(hosts.map((host) => host.enter({ op: 'create', game: 'test' })));

      const coded = hosts.map(({ welcome }) => welcome).filter(({ code }) => code !== null);
      const codes = coded.map(({ code }) => Number(code)).sort();
      assert.deepEqual(codes, [...new Set(codes)], 'a code was given twice');
      for (const { code, room } of coded) assert.equal(await roomAt(cluster, code), room);
      for (const code of codes) assert.ok(free.includes(code), `${code} was not free`);
      assert.equal(codes.length, RACERS, 'a room went without a code while one was free');
    });
  }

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
