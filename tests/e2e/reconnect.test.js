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
  sleep,
  suite,
} from './support/index.js';

const PRESENCE_TIMEOUT_MS = 3000;

/** A room whose guest is connected through a proxy. */
async function roomWithProxy(relay) {
  const proxy = await relay.proxy();
  const host = await create(relay);
  return { proxy, host, guest: await admit(proxy, [host]) };
}

suite('reconnecting', (test) => {
  const shortTimeout = { 'rooms.presence_timeout': `${PRESENCE_TIMEOUT_MS}ms` };
  test('when the old socket dies long after the new one resumed', shortTimeout, async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    proxy.stall();
    const back = await resume(relay, guest);
    await sleep(1.5 * PRESENCE_TIMEOUT_MS);
    proxy.cut();
    await guest.expectEnd(1006);

    await expectOnAll([host, back], back.post('still seated'));
    await expectOnAll([host, back], host.post('still heard'));
  });

  test('when the old socket dies just after the new one resumed', async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    proxy.stall();
    const back = await resume(relay, guest);
    proxy.cut();
    await guest.expectEnd(1006);

    await expectOnAll([host, back], back.post('still seated'));
    await expectOnAll([host, back], host.post('still heard'));
  });

  test('when the old socket is still open', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await guest.expectAll(await fill(host, 2));
    const back = await resume(relay, guest, 2);
    await expectOnAll([host, back], host.post('to the new socket only'));
    await guest.expectClosed('replaced');
    await host.expectNothing();
  });

  test("when the old socket's commands arrive after the new welcome", async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    proxy.stall();
    guest.send(
      { op: 'send', id: 9, data: 'stale' },
      { op: 'chat', text: 'stale' },
      { op: 'leave' },
    );
    const back = await resume(relay, guest);
    assertFields(back.welcome, { last_id: 0 });
    proxy.release();
    await guest.expectClosed('replaced');

    await expectOnAll([host, back], { ...back.post('fresh'), seq: 1, id: 1 });
    await host.expectNothing();
  });

  test("when the resume races the old socket's sends", async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const back = await relay.connect();
    const outbox = Array.from({ length: 200 }, (_, index) => guest.post(`message ${index + 1}`));
    await back.enter({ op: 'resume', token: guest.welcome.token });
    assert.equal(back.welcome.last, back.welcome.last_id);

    // Whatever is above last_id must come from the new socket, so it is marked.
    const resent = outbox.slice(back.lastId).map(() => back.post('resent'));
    const log = [...outbox.slice(0, back.welcome.last_id), ...resent];
    for (const member of [back, host]) {
      await member.expectAll(log);
      await member.expectNothing();
    }
  });

  test('when nothing had been received yet', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await disconnect(guest, [host]);
    const entries = await fill(host, 3);
    for (const after of [0, undefined]) {
      const back = await resume(relay, guest, after);
      assertFields(back.welcome, { first: 1, last: 3, gap: false });
      assert.deepEqual(await back.drain(), entries);
    }
  });

  test('when nothing had been sent yet', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await disconnect(guest, [host]);
    const back = await resume(relay, guest, 0);
    assertFields(back.welcome, { first: 1, last: 0, gap: false, last_id: 0 });
    await back.expect({ ...host.post('first'), seq: 1 });
  });

  test('when the echo was lost', async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    proxy.stall('toClient');
    const entry = await host.expect(guest.post('move'));
    proxy.cut();
    await guest.expectEnd(1006);
    await host.expectPresence(1, 'away');

    const back = await relay.connect();
    back.send({ op: 'resume', token: guest.welcome.token }, { op: 'send', id: 1, data: 'move' });
    await back.expect({ op: 'welcome', last_id: 1 });
    assert.deepEqual(await back.drain(), [entry]);
    await host.expectPresence(1, 'online');
    await host.expectNothing();
  });

  test('when the send itself was lost', async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    await expectOnAll([host, guest], guest.post('arrives'));
    proxy.stall('toRelay');
    guest.post('move');
    proxy.cut();
    await host.expectPresence(1, 'away');

    const back = await resume(relay, guest, 1);
    assertFields(back.welcome, { last_id: 1, last: 1 });
    await host.expectPresence(1, 'online');
    await expectOnAll([host, back], { ...back.post('move'), seq: 2, id: 2 });
  });

  test('when the welcome of a join was lost', async (relay) => {
    const proxy = await relay.proxy();
    const host = await create(relay);
    const command = { op: 'join', code: host.welcome.code, retry_key: 'Zk3vQ9xLm2Rt7bWc' };
    const first = await proxy.connect();
    proxy.stall('toClient');
    first.send(command);
    await host.expectPresence(1, 'online');
    proxy.cut();
    await first.expectEnd(1006);
    await host.expectPresence(1, 'away');
    const entries = await fill(host, 2);

    const second = await (await relay.connect()).enter(command);
    assert.deepEqual(roster(second, 'state'), { 0: 'online', 1: 'online' });
    assert.deepEqual(await second.drain(), entries);
    await host.expectPresence(1, 'online');
    assertFields((await resume(relay, second)).welcome, { seat: 1 });
  });

  test('when the welcome of a resume was lost', async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    await disconnect(guest, [host]);
    const entries = await fill(host, 2);
    const lost = await proxy.connect();
    proxy.stall('toClient');
    lost.send({ op: 'resume', token: guest.welcome.token });
    await host.expectPresence(1, 'online');
    proxy.cut();
    await lost.expectEnd(1006);

    assert.deepEqual(await (await resume(relay, guest)).drain(), entries);
  });

  test('when the connection is cut in the middle of each replay', async (relay) => {
    const { proxy, host, guest } = await roomWithProxy(relay);
    await disconnect(guest, [host]);
    const entries = await fill(host, 300, (id) => `${id}`.padEnd(200, '.'));

    const seen = [];
    for (let cuts = 0; cuts < 3; cuts++) {
      const attempt = await proxy.connect();
      proxy.cutAfter(15_000);
      await attempt.enter({ op: 'resume', token: guest.welcome.token, after: seen.length });
      const { frames } = await attempt.readToEnd();
      assert.ok(frames.length > 0 && seen.length + frames.length < 300, 'cut inside the replay');
      seen.push(...frames);
    }
    seen.push(...(await (await resume(relay, guest, seen.length)).drain()));
    assert.deepEqual(seen, entries);
  });

  for (const missed of [299, 300, 301]) {
    test(`when ${missed} entries were missed`, async (relay) => {
      const [host, guest] = await gather(relay, 2);
      await guest.expectAll(await fill(host, 5));
      await disconnect(guest, [host]);
      const entries = await fill(host, missed);

      const back = await resume(relay, guest, 5);
      const last = 5 + missed;
      assertFields(back.welcome, { first: last - 299, last, gap: missed > 300 });
      assert.deepEqual(await back.drain(), entries.slice(-300));
      await back.expect({ ...host.post('live'), seq: last + 1 });
    });
  }

  test("a failed resume never receives the room's frames, nor takes the seat", async (relay) => {
    const [host, guest, kicked] = await gather(relay, 3);
    host.send({ op: 'kick', seat: 2 });
    await expectOnAll([host, guest], { op: 'presence', seat: 2, state: 'left' });
    await guest.expectAll(await fill(host, 2));

    const { token } = guest.welcome;
    const failures = [
      [{ token: `${token}A` }, 'bad_token'],
      [{ token: kicked.welcome.token }, 'bad_token'],
      [{ token, after: 3 }, 'bad_cursor'],
      [{ token, after: -1 }, 'bad_request'],
    ];
    const outsiders = [];
    for (const [fields, code] of failures) {
      const outsider = await relay.connect();
      await outsider.expectRefusal({ op: 'resume', ...fields }, code);
      await outsider.expectRefusal({ op: 'send', id: 1, data: 'x' }, 'not_in_room');
      outsiders.push(outsider);
    }

    host.post('private');
    host.send({ op: 'start', round: 1 }, { op: 'chat', text: 'private' });
    host.send({ op: 'lock', locked: true }, { op: 'close' });
    await guest.expectAll(['msg', 'started', 'chat', 'locked'].map((op) => ({ op })));
    await guest.expectClosed('host');
    for (const outsider of outsiders) await outsider.expectNothing();
  });
});
