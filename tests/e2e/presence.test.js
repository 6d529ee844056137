import assert from 'node:assert/strict';
import {
  admit,
  create,
  disconnect,
  expectJoinRefused,
  expectOnAll,
  fill,
  gather,
  resume,
  roster,
  sleep,
  stopwatch,
  suite,
} from './support/index.js';

const TIMEOUT_MS = 3000;
const settings = { 'rooms.presence_timeout': `${TIMEOUT_MS}ms` };

/** Seats a guest whose socket does not answer WebSocket pings. */
async function admitDeaf(relay, host) {
  const guest = await relay.connect({ autoPong: false });
  await guest.enter({ op: 'join', room: host.welcome.room });
  await host.expectPresence(guest.welcome.seat, 'online');
  return guest;
}

suite('presence', { settings }, (test) => {
  test('a client that only answers WebSocket pings stays online', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await sleep(2 * TIMEOUT_MS);
    await expectOnAll([host, guest], guest.post('still here'));
  });

  test('a client that only listens to a busy room stays online', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    for (let step = 0; step < 15; step++) {
      await expectOnAll([host, guest], host.post('call'));
      await sleep(TIMEOUT_MS / 10);
    }
    await guest.expectNothing();
  });

  test('a client that sends commands but no pongs stays online', async (relay) => {
    const host = await create(relay);
    const guest = await admitDeaf(relay, host);
    for (let step = 0; step < 15; step++) {
      await guest.expectNothing();
      await sleep(TIMEOUT_MS / 10);
    }
    await host.expectNothing();
  });

  test('an ended socket is away, then gone, and may still resume', async (relay) => {
    const [host, guest] = await gather(relay, 2, { seats: 3 });
    const silence = stopwatch();
    await guest.expectNothing();
    await disconnect(guest, [host]);
    await host.expectPresence(1, 'gone');
    silence.assertAtLeast(TIMEOUT_MS);

    const newcomer = await admit(relay, [host]);
    assert.deepEqual(roster(newcomer, 'state'), { 0: 'online', 1: 'gone', 2: 'online' });
    await expectJoinRefused(relay, { code: host.welcome.code }, 'room_full');
    const back = await resume(relay, guest);
    assert.deepEqual(roster(back, 'state'), { 0: 'online', 1: 'online', 2: 'online' });
    await expectOnAll([host, newcomer], { op: 'presence', seat: 1, state: 'online' });
    await expectOnAll([host, newcomer, back], back.post('back'));
  });

  test('a silent socket is pinged, turns gone once, and is dropped', async (relay) => {
    const host = await create(relay);
    const silence = stopwatch();
    const guest = await admitDeaf(relay, host);
    let pings = 0;
    guest.socket.on('ping', () => pings++);
    await host.expectPresence(1, 'gone');
    silence.assertAtLeast(TIMEOUT_MS);

    // A `closed` frame would tell the client not to come back.
    assert.deepEqual((await guest.readToEnd()).frames, []);
    assert.ok(pings >= 2, `${pings} pings in a whole timeout`);
    await sleep(TIMEOUT_MS / 3);
    await host.expectNothing();
  });

  test('a member who comes back in time never turns gone', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    await disconnect(guest, [host]);
    await resume(relay, guest);
    await host.expectPresence(1, 'online');
    await sleep(1.5 * TIMEOUT_MS);
    await host.expectNothing();
  });

  test('a member who has left never turns away or gone', async (relay) => {
    const [host, leaver, kicked] = await gather(relay, 3);
    await disconnect(kicked, [host, leaver]);
    host.send({ op: 'kick', seat: 2 });
    await host.expectPresence(2, 'left');
    leaver.send({ op: 'leave' });
    await host.expectPresence(1, 'left');
    await sleep(1.5 * TIMEOUT_MS);
    await host.expectNothing();
  });

  test('members turn gone in a room that nobody is connected to', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    const entries = await fill(host, 2);
    await disconnect(guest, [host]);
    host.drop();
    await sleep(1.5 * TIMEOUT_MS);

    const back = await resume(relay, host);
    assert.deepEqual(roster(back, 'state'), { 0: 'online', 1: 'gone' });
    assert.deepEqual(await back.drain(), entries);
  });

  test('a close frame means away, not left', { 'rooms.presence_timeout': '90s' }, async (relay) => {
    const [host, guest] = await gather(relay, 2, { seats: 3 });
    guest.socket.close(1000);
    await guest.expectEnd(1000);
    await host.expectPresence(1, 'away');
    const newcomer = await admit(relay, [host]);
    assert.deepEqual(roster(newcomer, 'state'), { 0: 'online', 1: 'away', 2: 'online' });
  });
});
