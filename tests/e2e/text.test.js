import assert from 'node:assert/strict';
import {
  create,
  disconnect,
  expectOnAll,
  gather,
  join,
  resume,
  roster,
  suite,
} from './support/index.js';

// C0 controls, DEL, C1 controls, the bidirectional overrides, and both halves of a surrogate pair.
const FORBIDDEN = [0x0, 0x9, 0xa, 0x1b, 0x7f, 0x85, 0x9b, 0x202d, 0x202e, 0xd83d, 0xdc4b].map(
  (unit) => `a${String.fromCharCode(unit)}b`,
);
const ORDINARY = ['Ștefan', '李雷', 'مريم', '👩\u200d✈\ufe0f', '"a\\b" <i>'];

suite('names and chat', (test) => {
  test('a name is empty when absent, and is trimmed', async (relay) => {
    const host = await create(relay, { seats: 4 });
    await join(relay, host, { name: '   ' });
    await join(relay, host, { name: '  Ana Maria ' });
    const last = await join(relay, host, { name: `  ${'x'.repeat(16)}  ` });
    assert.deepEqual(roster(last, 'name'), { 0: '', 1: '', 2: 'Ana Maria', 3: 'x'.repeat(16) });
  });

  test('a name holds up to 16 code points of any script', async (relay) => {
    const host = await create(relay, { seats: 10 });
    for (const name of [...ORDINARY, '👋'.repeat(16)]) {
      const guest = await join(relay, host, { name });
      assert.equal(roster(guest, 'name')[guest.welcome.seat], name);
      await host.expect({ op: 'presence', name });
    }
  });

  test('any other name is a bad_request, on create and on join', async (relay) => {
    const host = await create(relay);
    const client = await relay.connect();
    for (const name of [...FORBIDDEN, 'x'.repeat(17), '👋'.repeat(17), 7, ['Ana']]) {
      await client.expectRefusal({ op: 'create', game: 'test', name }, 'bad_request', 'name');
      const command = { op: 'join', code: host.welcome.code, name };
      await client.expectRefusal(command, 'bad_request', 'name');
    }
    await host.expectNothing();
  });

  test('chat of 1 to 100 code points reaches everyone, the sender too', async (relay) => {
    const members = await gather(relay, 3);
    for (const text of [...ORDINARY, 'k', '👋'.repeat(100)]) {
      members[1].send({ op: 'chat', text });
      await expectOnAll(members, { op: 'chat', from: 1, text });
    }
  });

  test('any other chat is a bad_request', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    for (const text of [...FORBIDDEN, undefined, '', 'x'.repeat(101), '👋'.repeat(101), 7]) {
      await guest.expectRefusal({ op: 'chat', text }, 'bad_request', 'text');
    }
    await host.expectNothing();
  });

  test('chat takes no place in the log and is not replayed', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await disconnect(guest, [host]);
    host.send({ op: 'chat', text: 'anyone?' });
    await host.expect({ op: 'chat' });
    const entry = await host.expect({ ...host.post('move'), seq: 1 });

    const back = await resume(relay, guest);
    assert.deepEqual(await back.drain(), [entry]);
  });
});
