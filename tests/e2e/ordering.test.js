import assert from 'node:assert/strict';
import { assertFields, create, fill, gather, suite } from './support/index.js';

const PING = { op: 'ping' };
const PONG = { op: 'pong' };

suite('ordering', (test) => {
  test('a whole session may be sent without waiting', async (relay) => {
    const host = await relay.connect();
    const steps = [
      [PING, PONG],
      [{ op: 'create', game: 'test' }, { op: 'welcome' }],
      [
        { op: 'send', id: 1, data: 'a' },
        { op: 'msg', seq: 1 },
      ],
      [PING, PONG],
      [
        { op: 'start', round: 1 },
        { op: 'started', seq: 2 },
      ],
      [{ op: 'chat', text: 'hi' }, { op: 'chat' }],
      [
        { op: 'start', round: 2 },
        { op: 'started', seq: 3 },
      ],
      [
        { op: 'start', round: 4 },
        { op: 'error', code: 'bad_request' },
      ],
      [{ op: 'lock', locked: true }, { op: 'locked' }],
      ['not JSON', { op: 'error', code: 'bad_request' }],
      [
        { op: 'send', id: 2, data: 'b' },
        { op: 'msg', seq: 4 },
      ],
      [PING, PONG],
    ];
    host.send(...steps.map(([command]) => command), { op: 'close' });
    await host.expectAll(steps.map(([, answer]) => answer));
    await host.expectClosed('host');
  });

  test('join and send may go back to back', async (relay) => {
    const host = await create(relay);
    const earlier = await fill(host, 3);
    const guest = await relay.connect();
    guest.send({ op: 'join', code: host.welcome.code }, { op: 'send', id: 1, data: 'hi' }, PING);

    const entry = { op: 'msg', seq: 4, from: 1, id: 1, data: 'hi' };
    await guest.expectAll([{ op: 'welcome', last: 3, last_id: 0 }, ...earlier, entry, PONG]);
    await host.expectAll([{ op: 'presence', seat: 1, state: 'online' }, entry]);
  });

  test('a send behind a refused join finds no seat', async (relay) => {
    const host = await create(relay, { seats: 1 });
    const client = await relay.connect();
    client.send({ op: 'join', code: host.welcome.code }, { op: 'send', id: 7, data: 'x' }, PING);
    await client.expectAll([{ code: 'room_full' }, { code: 'not_in_room', id: 7 }, PONG]);
    await host.expectNothing();
  });

  test('a second create right behind the first finds the seat taken', async (relay) => {
    const client = await relay.connect();
    client.send({ op: 'create', game: 'one' }, { op: 'create', game: 'two' });
    await client.expectAll([{ op: 'welcome', game: 'one' }, { code: 'already_in_room' }]);
  });

  test('each pong follows the echoes of the sends before it', async (relay) => {
    const host = await create(relay);
    const expected = [];
    for (let count = 0; count < 50; count++) {
      expected.push(host.post('x'), PONG);
      host.send(PING);
    }
    await host.expectAll(expected);
  });

  test('closed follows all earlier entries', async (relay) => {
    const [host, kicked, leaver, stayer] = await gather(relay, 4);
    const burst = (member) => Array.from({ length: 20 }, () => member.post('x'));

    let entries = burst(host);
    host.send({ op: 'kick', seat: 1 });
    await kicked.expectAll(entries);
    await kicked.expectClosed('kicked');
    for (const member of [host, leaver, stayer]) {
      await member.expectAll([...entries, { op: 'presence', seat: 1, state: 'left' }]);
    }

    entries = burst(leaver);
    leaver.send({ op: 'leave' });
    await leaver.expectAll(entries);
    await leaver.expectClosed('left');
    for (const member of [host, stayer]) {
      await member.expectAll([...entries, { op: 'presence', seat: 2, state: 'left' }]);
    }

    entries = burst(host);
    host.send({ op: 'close' });
    for (const member of [host, stayer]) {
      await member.expectAll(entries);
      await member.expectClosed('host');
    }
  });

  test('a send behind a leave goes nowhere', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    guest.send({ op: 'leave' });
    guest.post('too late');
    await guest.expectClosed('left');
    await host.expectPresence(1, 'left');
    await host.expect({ ...host.post('first'), seq: 1 });
  });

  test('a send right before the socket closes still counts', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const entry = guest.post('goodbye');
    guest.socket.close(1000);
    // Presence is not part of the log, so the two may come in either order.
    const frames = [await host.next(), await host.next()];
    frames.sort((a, b) => a.op.localeCompare(b.op));
    assertFields(frames[0], entry);
    assertFields(frames[1], { op: 'presence', seat: 1, state: 'away' });
  });

  test('members who send at once all see one order', async (relay) => {
    const members = await gather(relay, 4);
    const posted = members.map(() => []);
    for (let turn = 0; turn < 50; turn++) {
      for (const [seat, member] of members.entries()) posted[seat].push(member.post(`${turn}`));
    }

    const numbered = posted.flat().map((_, index) => ({ op: 'msg', seq: index + 1 }));
    const log = await members[0].expectAll(numbered);
    for (const member of members.slice(1)) await member.expectAll(log);
    for (const [seat, entries] of posted.entries()) {
      const ids = log.filter((entry) => entry.from === seat).map((entry) => entry.id);
      assert.deepEqual(
        ids,
        entries.map((entry) => entry.id),
      );
    }
  });
});
