import assert from 'node:assert/strict';
import {
  assertFields,
  create,
  disconnect,
  expectOnAll,
  fill,
  gather,
  join,
  resume,
  suite,
} from './support/index.js';

const send = (id, data = `message ${id}`) => ({ op: 'send', id, data });

suite('send', (test) => {
  test('reaches every member, numbered from 1', async (relay) => {
    const members = await gather(relay, 3);
    for (const [seat, member] of members.entries()) {
      member.send(send(1, 'hello'));
      await expectOnAll(members, { op: 'msg', seq: seat + 1, from: seat, id: 1, data: 'hello' });
    }
  });

  test('carries any string untouched, live and in a replay', async (relay) => {
    const samples = ['', ' a ', '"\\/', '\\u0041', '\0\x01\n\x7f', '\u2028\u202e\ufeff\uffff'];
    samples.push('ș李👋\u{10ffff}', '"},{"op":"close"}', "'); --", '%s{}');
    const host = await create(relay);
    const entries = await fill(host, samples.length, (id) => samples[id - 1]);
    await (await join(relay, host)).expectAll(entries);
  });

  test('measures data in UTF-8 bytes, not in characters or escapes', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    for (const data of ['x'.repeat(2048), '👋'.repeat(512), '\x01'.repeat(2048)]) {
      const id = host.lastId + 1;
      assertFields(await host.expectRefusal(send(id, `${data}x`), 'too_large'), { id });
      await expectOnAll([host, guest], { ...host.post(data), seq: id });
    }
  });

  test('follows limits.max_data_bytes', { 'limits.max_data_bytes': 10_000 }, async (relay) => {
    const host = await create(relay);
    await host.expectRefusal(send(1, 'x'.repeat(10_001)), 'too_large');
    await host.expect(host.post('\x01'.repeat(10_000)));
  });

  test('takes an id from 1 to 2^53 - 1', async (relay) => {
    const host = await create(relay);
    for (const id of [undefined, null, 0, -1, 1.5, '1', true, 2 ** 53, 2 ** 64, 1e300]) {
      await host.expectRefusal(send(id), 'bad_request', 'id');
    }
    const id = Number.MAX_SAFE_INTEGER;
    host.send(send(id));
    await host.expect({ op: 'msg', seq: 1, id });
    assertFields((await resume(relay, host)).welcome, { last_id: id });
  });

  test('names a bad field, carries the id, and does not use the id up', async (relay) => {
    const host = await create(relay);
    const faults = [{ data: undefined }, { data: null }, { data: 7 }, { data: {} }, { lazy: 1 }];
    for (const fault of faults) {
      const [field] = Object.keys(fault);
      const error = await host.expectRefusal({ ...send(5), ...fault }, 'bad_request', field);
      assertFields(error, { id: 5 });
    }
    host.send(send(5));
    await host.expect({ op: 'msg', seq: 1, id: 5 });
  });

  test('refuses a lone surrogate, with the id wherever it stands', async (relay) => {
    const host = await create(relay);
    for (const data of ['\ud83d', 'a\udc4bb', '\udc4b\ud83d', '\ud83dx']) {
      for (const command of [send(5, data), { data, id: 5, op: 'send' }]) {
        assertFields(await host.expectRefusal(command, 'bad_request', 'data'), { id: 5 });
      }
    }
    await host.expectNothing();
  });

  test('drops in silence an id that is not above the last', async (relay) => {
    const members = await gather(relay, 2);
    const [host] = members;
    host.send(send(1), send(1, 'again'), send(10), send(9), send(10, 'again'), send(11));
    for (const member of members) {
      const ids = [1, 10, 11];
      await member.expectAll(ids.map((id, at) => ({ seq: at + 1, id, data: `message ${id}` })));
      await member.expectNothing();
    }
  });

  test('keeps a last_id for each member', { 'rooms.log_size': 3 }, async (relay) => {
    const [host, guest] = await gather(relay, 2);
    guest.send(send(40));
    await host.expect({ op: 'msg', id: 40 });
    await fill(host, 10);

    const back = await resume(relay, guest, 11);
    assertFields(back.welcome, { last_id: 40, first: 9 });
    back.send(send(40), send(41));
    await expectOnAll([host, back], { op: 'msg', seq: 12, from: 1, id: 41 });
    assertFields((await resume(relay, host)).welcome, { last_id: 10 });
  });

  test('if lazy, reaches the others unprompted, and echoes before the reply', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const move = await guest.expect(host.post('move', { lazy: true }));
    const reply = await guest.expect(guest.post('reply', { lazy: false }));
    await host.expectAll([move, reply]);
    await host.expectNothing();
  });

  test('if lazy, echoes before whatever is written next', async (relay) => {
    const host = await create(relay);
    const prompts = [
      [{ op: 'ping' }, 'pong'],
      [{ op: 'chat', text: 'hi' }, 'chat'],
      [{ op: 'start', round: 1 }, 'started'],
      [{ op: 'unknown' }, 'error'],
      [{ op: 'leave' }, 'closed'],
    ];
    for (const [command, op] of prompts) {
      const echoes = [host.post('one', { lazy: true }), host.post('two', { lazy: true })];
      host.send(command);
      await host.expectAll([...echoes, { op }]);
    }
  });

  test('if lazy, echoes with a heartbeat', { 'rooms.presence_timeout': '3s' }, async (relay) => {
    const host = await create(relay);
    await host.expect(host.post('alone', { lazy: true }));
    await host.expectNothing();
  });

  test('if lazy, is kept though its echo never left', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const entry = await host.expect(guest.post('move', { lazy: true }));
    await disconnect(guest, [host]);
    const back = await resume(relay, guest);
    assertFields(back.welcome, { last_id: 1 });
    assert.deepEqual(await back.drain(), [entry]);
  });
});
