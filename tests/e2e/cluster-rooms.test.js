import assert from 'node:assert/strict';
import { through } from './support/cluster.js';
import {
  admit,
  assertFields,
  create,
  disconnect,
  eventually,
  expectOnAll,
  expectRoomDeleted,
  fill,
  gather,
  join,
  resume,
  roster,
  sleep,
  stopwatch,
  suite,
} from './support/index.js';
import { Streams, codeKey, roomKey, tagOf } from './support/streams.js';

const backends = ['nats'];
const TIMEOUT_MS = 8000;

async function followersOf(cluster, member) {
  const { connections } = await cluster.nats.monitor('/connz?subs=1');
  const subject = `${cluster.prefix}.live.${roomKey(member)}`;
  return connections.filter((each) => each.subscriptions_list?.includes(subject)).length;
}

/** Asserts that the streams come to hold nothing but the bare code of this member's room. */
async function expectOnlyCodeLeft(streams, member) {
  const { code } = member.welcome;
  for (const stream of ['rooms', 'codes', 'ages']) await streams.holds(stream, 0);
  assert.deepEqual(await streams.keys('resting'), [codeKey(code)]);
  assert.deepEqual(await streams.last('resting', codeKey(code)), tagOf(Buffer.alloc(16), code, 0));
}

async function roomInStreams(cluster) {
  const streams = await Streams.open(cluster);
  const members = await gather(cluster, 2);
  await members[1].expectAll(await fill(members[0], 3));
  assert.deepEqual(await streams.keys('rooms'), [roomKey(members[0])]);
  return { streams, members };
}

suite('a room in a cluster', { backends }, (test) => {
  test(
    'replays a log that has wrapped on a relay that never had it',
    { 'rooms.log_size': 20 },
    async (cluster) => {
      const [host, guest] = await gather(cluster, 2, { seats: 3 });
      host.send({ op: 'start', round: 1 });
      const { seed } = await guest.expect(await host.expect({ op: 'started' }));
      const entries = await host.expectAll(await fill(guest, 2));
      for (let burst = 0; burst < 150; burst++) {
        entries.push(...(await guest.expectAll(await fill(host, 3))));
      }
      const streams = await Streams.open(cluster);
      assert.ok((await streams.count('rooms')) < 100, 'NATS keeps what the log has dropped');

      const back = await resume(cluster.relays[2], guest);
      assertFields(back.welcome, { first: 434, last: 453, gap: true, last_id: 2, round: 1, seed });
      assert.deepEqual(await back.drain(), entries.slice(-20));
      await expectOnAll([host, back], { ...back.post('live'), seq: 454 });
    },
  );

  test(
    "sees a dead relay's members turn away and then gone, unless they resume",
    { 'rooms.presence_timeout': `${TIMEOUT_MS}ms` },
    async (cluster) => {
      const [survivor, doomed, refuge] = cluster.relays;
      const host = await create(survivor, { seats: 4 });
      const lost = await admit(doomed, [host]);
      const saved = await admit(doomed, [host, lost]);
      const silence = stopwatch();
      await doomed.kill();
      for (const seat of [1, 2]) await host.expectPresence(seat, 'away');

      const back = await resume(refuge, saved);
      const states = roster(back, 'state');
      // Each relay notices the silence by its own clock, so this one may be a moment behind.
      if (states[1] === 'online') states[1] = (await back.expectPresence(1, 'away')).state;
      assert.deepEqual(states, { 0: 'online', 1: 'away', 2: 'online' });
      await host.expectPresence(2, 'online');
      await expectOnAll([host, back], { op: 'presence', seat: 1, state: 'gone' });
      // The relay was last heard up to a beat before it died.
      silence.assertAtLeast(TIMEOUT_MS - 1000);
      await sleep(1000);
      await expectOnAll([host, back], back.post('still here'));
    },
  );

  test('sees the members of a relay that stops turn away', async (cluster) => {
    const [host, guest] = await gather(cluster, 2);
    await cluster.relays[1].stop();
    await guest.expectEnd(1012);
    await host.expectPresence(1, 'away');
    await resume(cluster.relays[2], guest);
    await host.expectPresence(1, 'online');
  });

  test('leaves nothing in NATS once closed', async (cluster) => {
    const { streams, members } = await roomInStreams(cluster);
    members[0].send({ op: 'close' });
    await expectOnlyCodeLeft(streams, members[0]);
  });

  test('leaves nothing in NATS once everyone has left', async (cluster) => {
    const { streams, members } = await roomInStreams(cluster);
    for (const member of members) member.send({ op: 'leave' });
    await expectOnlyCodeLeft(streams, members[0]);
  });

  const brief = { 'rooms.retention': '4s' };
  test('leaves nothing in NATS once expired under its members', brief, async (cluster) => {
    const { streams, members } = await roomInStreams(cluster);
    for (const member of members) await member.expectClosed('expired');
    await expectOnlyCodeLeft(streams, members[0]);
  });

  test('leaves nothing in NATS once expired, though its relays died', brief, async (cluster) => {
    const { streams, members } = await roomInStreams(cluster);
    for (const relay of cluster.relays.slice(0, 2)) await relay.kill();
    await expectOnlyCodeLeft(streams, members[0]);
    await expectRoomDeleted(cluster.relays[2], members);
  });

  test("leaves nothing in NATS of a dead relay's probes", brief, async (cluster) => {
    const streams = await Streams.open(cluster);
    for (const stream of ['rooms', 'codes']) {
      await streams.putProbe(stream);
      await streams.holds(stream, 0);
    }
  });
});

suite('a relay of a cluster', { backends, start: false }, (test) => {
  test('hears of a room only while it has a member of it', async (cluster) => {
    const [busy, watched] = cluster.relays;
    await cluster.useSharedNats();
    const proxy = await cluster.natsProxy();
    await Promise.all([busy.start(), watched.start({ settings: through(proxy) })]);
    const hasHeard = (text) => proxy.recorded('toClient').includes(text);

    const host = await create(busy);
    const stranger = await create(busy);
    const guest = await admit(watched, [host]);
    assert.equal(await followersOf(cluster, host), 2);
    await fill(stranger, 1, () => 'in another room');
    await expectOnAll([host, guest], host.post('while seated'));

    await disconnect(guest, [host]);
    await eventually(async () => (await followersOf(cluster, host)) === 1, 'one follower', 50);
    await fill(host, 1, () => 'after leaving');
    // A round trip to NATS, which anything for the relay would have come before.
    await create(watched);
    const texts = ['while seated', 'in another room', 'after leaving'];
    assert.deepEqual(texts.filter(hasHeard), ['while seated']);

    host.drop();
    await eventually(async () => (await followersOf(cluster, host)) === 0, 'no follower', 50);
  });

  test('shares no room with a relay of another prefix', async (cluster) => {
    const [ours, theirs] = cluster.relays;
    await cluster.useSharedNats();
    const settings = { 'storage.nats_prefix': `${cluster.prefix}-other` };
    await Promise.all([ours.start(), theirs.start({ settings })]);
    const host = await create(ours);
    await expectRoomDeleted(theirs, [host]);
    await join(ours, host);
  });
});
