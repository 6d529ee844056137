import assert from 'node:assert/strict';
import {
  admit,
  assertFields,
  create,
  disconnect,
  expectJoinRefused,
  expectOnAll,
  expectRoomDeleted,
  expectTokenDead,
  fill,
  gather,
  join,
  resume,
  roster,
  suite,
} from './support/index.js';

suite('seats', (test) => {
  test('leave ends the seat and its token, and keeps its entries', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const entries = await host.expectAll(await fill(guest, 2));
    guest.send({ op: 'leave' });
    await guest.expectClosed('left');
    await host.expectPresence(1, 'left');
    await expectTokenDead(relay, guest);
    await host.expectNothing();

    const back = await resume(relay, host);
    assert.deepEqual(roster(back, 'state'), { 0: 'online' });
    await back.expectAll(entries);
  });

  test('a freed seat is filled under a new number', async (relay) => {
    const host = await create(relay);
    for (const seat of [1, 2, 3]) {
      const guest = await admit(relay, [host]);
      assertFields(guest.welcome, { seat, last_id: 0 });
      assert.deepEqual(roster(guest, 'state'), { 0: 'online', [seat]: 'online' });
      await expectJoinRefused(relay, { code: host.welcome.code }, 'room_full');
      await host.expect({ ...guest.post('hello'), from: seat });
      guest.send({ op: 'leave' });
      await host.expectPresence(seat, 'left');
    }
  });

  test('kick ends a seat and its token', async (relay) => {
    const [host, kicked, other] = await gather(relay, 3);
    host.send({ op: 'kick', seat: 1 });
    await kicked.expectClosed('kicked');
    await expectOnAll([host, other], { op: 'presence', seat: 1, state: 'left' });
    await expectTokenDead(relay, kicked);
    assertFields((await admit(relay, [host, other])).welcome, { seat: 3 });
  });

  test('kick frees the seat of a member who is away', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await disconnect(guest, [host]);
    host.send({ op: 'kick', seat: 1 });
    await host.expectPresence(1, 'left');
    await expectTokenDead(relay, guest);
    assertFields((await join(relay, host)).welcome, { seat: 2 });
  });

  test("kick takes only another current member's seat", async (relay) => {
    const [host, guest, former] = await gather(relay, 3);
    former.send({ op: 'leave' });
    await expectOnAll([host, guest], { op: 'presence', seat: 2, state: 'left' });
    for (const seat of [0, 2, 3, -1, 2 ** 32 + 1, 1.5, '1', true, undefined]) {
      await host.expectRefusal({ op: 'kick', seat }, 'bad_request', 'seat');
    }
    await guest.expectNothing();
  });

  test('lock stops joins but not resumes, until it is lifted', async (relay) => {
    const [host, guest] = await gather(relay, 2, { seats: 3 });
    const { code, room } = host.welcome;
    host.send({ op: 'lock', locked: true });
    await expectOnAll([host, guest], { op: 'locked', locked: true });
    await expectJoinRefused(relay, { code }, 'room_locked');
    await expectJoinRefused(relay, { room }, 'room_locked');
    const back = await resume(relay, guest);
    assertFields(back.welcome, { locked: true, last: 0 });

    host.send({ op: 'lock', locked: false });
    await expectOnAll([host, back], { op: 'locked', locked: false });
    assertFields((await join(relay, host)).welcome, { seat: 2, locked: false });
  });

  test('lock takes a boolean, and is answered even when it changes nothing', async (relay) => {
    const host = await create(relay);
    for (const locked of [undefined, null, 1, 'true']) {
      await host.expectRefusal({ op: 'lock', locked }, 'bad_request', 'locked');
    }
    host.send({ op: 'lock', locked: false });
    await host.expect({ op: 'locked', locked: false });
  });

  test('when the host leaves, the others keep the room, locked and without a host', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const entries = await guest.expectAll(await fill(host, 2));
    host.send({ op: 'leave' });
    await host.expectClosed('left');
    // On another relay, a pong could overtake the first of the news.
    const frames = [await guest.next(), ...(await guest.drain())];
    const news = frames.filter((frame) => frame.locked !== true);
    assert.deepEqual(news, [{ op: 'presence', seat: 0, name: '', state: 'left' }]);

    await expectJoinRefused(relay, { code: host.welcome.code }, 'room_locked');
    await expectTokenDead(relay, host);
    const back = await resume(relay, guest);
    assertFields(back.welcome, { seat: 1, locked: true });
    await back.expectAll([...entries, back.post('still here')]);
    await back.expectRefusal({ op: 'lock', locked: false }, 'not_host');
  });

  test('a room waits for an absent member, and is deleted when the last has left', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await disconnect(guest, [host]);
    const entries = await fill(host, 1);
    host.send({ op: 'leave' });
    await host.expectClosed('left');

    const back = await resume(relay, guest);
    await back.expectAll(entries);
    back.send({ op: 'leave' });
    await back.expectClosed('left');
    await expectRoomDeleted(relay, [host, guest]);
  });

  test('close deletes the room, for absent members too', async (relay) => {
    const members = await gather(relay, 3);
    const [host, present, absent] = members;
    await disconnect(absent, [host, present]);
    host.send({ op: 'close' });
    await host.expectClosed('host');
    await present.expectClosed('host');
    await expectRoomDeleted(relay, members);
  });

  test('a hall of 60 is listed and reached in full', async (relay) => {
    const host = await create(relay, { seats: 60 });
    const guests = await Promise.all(Array.from({ length: 59 }, () => join(relay, host)));
    guests.sort((a, b) => a.welcome.seat - b.welcome.seat);
    assert.equal(guests.at(-1).welcome.members.length, 60);

    const entry = host.post('B 12');
    for (const [seat, member] of [host, ...guests].entries()) {
      assertFields(member.welcome, { seat });
      for (let later = seat + 1; later < 60; later++) await member.expectPresence(later, 'online');
      await member.expect(entry);
    }
  });
});
