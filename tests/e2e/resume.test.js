import assert from 'node:assert/strict';
import {
  admit,
  assertFields,
  create,
  disconnect,
  expectOnAll,
  fill,
  gather,
  resume,
  roster,
  suite,
} from './support/index.js';

suite('resume', (test) => {
  test('returns the same seat, as often as the token is shown', async (relay) => {
    const host = await create(relay, { name: 'Ana' });
    let guest = await admit(relay, [host], { name: 'Dan' });
    const { room, code, token } = guest.welcome;
    for (let times = 0; times < 3; times++) {
      await disconnect(guest, [host]);
      guest = await resume(relay, guest);
      assertFields(guest.welcome, { room, code, token, seat: 1 });
      assert.deepEqual(roster(guest, 'name'), { 0: 'Ana', 1: 'Dan' });
      await host.expect({ op: 'presence', seat: 1, name: 'Dan', state: 'online' });
    }
  });

  test('keeps the host a host and the guest a guest', async (relay) => {
    const [oldHost, oldGuest] = await gather(relay, 2);
    const host = await resume(relay, oldHost);
    const guest = await resume(relay, oldGuest);
    await guest.expectRefusal({ op: 'start', round: 1 }, 'not_host');
    host.send({ op: 'start', round: 1 });
    await expectOnAll([host, guest], { op: 'started', round: 1 });
  });

  test('finds a room that nobody is connected to', async (relay) => {
    const host = await create(relay);
    const entries = await fill(host, 3);
    host.socket.close(1000);
    await host.readToEnd();
    await (await resume(relay, host)).expectAll(entries);
  });

  test('leaves one winner when several race for a seat', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const rivals = await Promise.all(Array.from({ length: 6 }, () => relay.connect()));
    for (const rival of rivals) rival.send({ op: 'resume', token: guest.welcome.token });
    for (const rival of rivals) await rival.expect({});
    await guest.expectClosed('replaced');

    await host.expect(host.post('who is there?'));
    host.send({ op: 'close' });
    await host.expectClosed('host');
    for (const rival of rivals) await rival.readToEnd();
    const endings = rivals.map((rival) => rival.received.at(-1).reason);
    assert.deepEqual(endings.sort(), ['host', ...Array(5).fill('replaced')]);
    const readers = rivals.filter((rival) => rival.received.some((frame) => frame.op === 'msg'));
    assert.equal(readers.length, 1);
  });

  test('answers bad_token to anything but the token itself', async (relay) => {
    const host = await create(relay);
    const { token, room, code } = host.welcome;
    const altered = (at) =>
      token.slice(0, at) + (token[at] === 'A' ? 'B' : 'A') + token.slice(at + 1);
    const client = await relay.connect();
    const wrong = [altered(0), altered(token.length - 2), token.slice(0, -1), `${token}A`];
    for (const guess of [...wrong, room, code]) {
      await client.expectRefusal({ op: 'resume', token: guess }, 'bad_token');
    }
    await host.expectNothing();
  });

  test('answers bad_cursor above the last entry, and allows another try', async (relay) => {
    const host = await create(relay);
    const { token } = host.welcome;
    const client = await relay.connect();
    await client.expectRefusal({ op: 'resume', token, after: 1 }, 'bad_cursor');
    await fill(host, 2);
    for (const after of [3, 2 ** 32 + 1]) {
      await client.expectRefusal({ op: 'resume', token, after }, 'bad_cursor');
    }
    await client.enter({ op: 'resume', token, after: 2 });
  });

  test('checks its fields', async (relay) => {
    const { token } = (await create(relay)).welcome;
    const client = await relay.connect();
    await client.expectRefusal({ op: 'resume' }, 'bad_request', 'token');
    await client.expectRefusal({ op: 'resume', token: 7 }, 'bad_request', 'token');
    for (const after of [-1, 0.5, '0', true]) {
      await client.expectRefusal({ op: 'resume', token, after }, 'bad_request', 'after');
    }
  });

  test('never shows a token to another member or in the log', async (relay) => {
    const proxy = await relay.proxy();
    const host = await create(relay, { seats: 3 });
    const watcher = await admit(proxy, [host]);
    const guest = await admit(relay, [host, watcher]);
    await disconnect(guest, [host, watcher]);
    await resume(relay, guest);
    await watcher.expectPresence(2, 'online');

    const seen = proxy.recorded('toClient');
    assert.ok(seen.includes(watcher.welcome.token), 'the recording is readable');
    for (const { welcome } of [host, guest]) {
      assert.ok(!seen.includes(welcome.token));
      assert.ok(!relay.log.includes(welcome.token));
    }
  });
});
