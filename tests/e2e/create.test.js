import assert from 'node:assert/strict';
import { assertFields, create, expectOnAll, fill, gather, suite } from './support/index.js';

suite('create', (test) => {
  test('seats the creator as the host of an empty room', async (relay) => {
    const host = await create(relay, { game: 'planes', name: 'Ana' });
    assertFields(host.welcome, {
      game: 'planes',
      seats: 2,
      seat: 0,
      members: [{ seat: 0, name: 'Ana', state: 'online' }],
      locked: false,
      round: 0,
      seed: null,
      first: 1,
      last: 0,
      gap: false,
      last_id: 0,
    });
    assertFields(host.welcome.limits, {
      log_size: 300,
      max_data_bytes: 2048,
      presence_timeout_ms: 90_000,
    });
    await host.expectNothing();
  });

  test('gives each room its own code, identity and token', async (relay) => {
    const hosts = await Promise.all(Array.from({ length: 40 }, () => create(relay)));
    const shapes = { code: /^[1-9]\d{4}$/, room: /^[\w-]{22}$/, token: /^\S{22,}$/ };
    for (const [field, shape] of Object.entries(shapes)) {
      const values = hosts.map((host) => host.welcome[field]);
      for (const value of values) assert.match(value, shape);
      assert.equal(new Set(values).size, hosts.length, `a ${field} was given twice`);
    }
    const codes = hosts.map((host) => Number(host.welcome.code));
    assert.ok(Math.max(...codes) - Math.min(...codes) > 30_000, `not random: ${codes}`);
  });

  test('takes any game of 1 to 32 allowed characters', async (relay) => {
    for (const game of ['x', 'lights_out-2', 'z'.repeat(32)]) {
      assertFields((await create(relay, { game })).welcome, { game });
    }
  });

  test('refuses any other game', async (relay) => {
    const client = await relay.connect();
    for (const game of [undefined, null, 7, '', 'z'.repeat(33), 'Planes', 'a b', 'é', 'a\n']) {
      await client.expectRefusal({ op: 'create', game }, 'bad_request', 'game');
    }
  });

  test('takes 1 to 500 seats', async (relay) => {
    const client = await relay.connect();
    for (const seats of [0, -1, 501, 2 ** 32 + 2, 2.5, '2', true]) {
      await client.expectRefusal({ op: 'create', game: 'test', seats }, 'bad_request', 'seats');
    }
    for (const seats of [1, 500]) assertFields((await create(relay, { seats })).welcome, { seats });
  });

  test('follows rooms.max_seats', { 'rooms.max_seats': 4 }, async (relay) => {
    const client = await relay.connect();
    await client.expectRefusal({ op: 'create', game: 'test', seats: 5 }, 'bad_request', 'seats');
    await client.enter({ op: 'create', game: 'test', seats: 4 });
  });

  test('keeps rooms apart', async (relay) => {
    const [ana, dan] = await gather(relay, 2);
    const [eve, ion] = await gather(relay, 2);
    await dan.expectAll(await fill(ana, 3));
    ana.send({ op: 'chat', text: 'hi' }, { op: 'lock', locked: true }, { op: 'close' });
    await dan.readToEnd();

    await expectOnAll([eve, ion], { ...eve.post('first here'), seq: 1 });
  });
});
