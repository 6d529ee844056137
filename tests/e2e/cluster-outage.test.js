import assert from 'node:assert/strict';
import { through } from './support/cluster.js';
import { statusOf } from './support/http.js';
import { admit, create, eventually, expectOnAll, resume, suite } from './support/index.js';
import { Ledger } from './support/ledger.js';
import { Streams } from './support/streams.js';

function becomesReady(relay) {
  return eventually(async () => (await statusOf(relay, '/readyz')) === 200, '/readyz to pass', 50);
}

async function expectUnready(relay) {
  assert.equal(await statusOf(relay, '/healthz'), 200);
  assert.equal(await statusOf(relay, '/readyz'), 503);
  const client = await relay.connect();
  client.send({ op: 'create', game: 'test' });
  await client.expectEnd(1013);
}

suite('while NATS is out of reach', { backends: ['nats'], start: false }, (test) => {
  test('from the start, a relay turns clients away until it is there', async (cluster) => {
    const [relay] = cluster.relays;
    const nats = await cluster.useOwnNats();
    await nats.kill();
    await relay.listen();
    await expectUnready(relay);

    await nats.start();
    await becomesReady(relay);
    const host = await create(relay);
    await host.expect(host.post('stored'));
  });

  for (const stream of ['ages', 'resting']) {
    test(`for want of the ${stream} stream, a relay makes it again`, async (cluster) => {
      const [relay] = cluster.relays;
      await cluster.useSharedNats();
      await relay.start();
      const host = await create(relay);
      await (await Streams.open(cluster)).delete(stream);
      await host.expectEnd(1013);
      await becomesReady(relay);
      await admit(relay, [await resume(relay, host)]);
      await create(relay);
    });
  }

  test('an erasure that is cut short goes on afterwards', async (cluster) => {
    const [relay] = cluster.relays;
    await cluster.useSharedNats();
    const proxy = await cluster.natsProxy();
    await relay.start({ settings: through(proxy) });
    const streams = await Streams.open(cluster);
    const host = await create(relay);
    for (let move = 0; move < 30; move++) await host.expect(host.post('a message in NATS'));
    proxy.delay(100);
    host.send({ op: 'close' });
    await host.expectClosed('host');
    proxy.sever();
    proxy.cut();
    await relay.program.logs(/out of reach/);
    assert.notEqual(await streams.count('rooms'), 0);

    proxy.delay(0);
    proxy.release();
    for (const stream of ['rooms', 'codes', 'ages']) await streams.holds(stream, 0);
  });

  test('a relay still stops cleanly', async (cluster) => {
    const [relay] = cluster.relays;
    await cluster.useSharedNats();
    const proxy = await cluster.natsProxy();
    await relay.start({ settings: through(proxy) });
    const host = await create(relay);
    proxy.sever();
    host.post('never stored');
    await relay.stop();
    assert.deepEqual((await host.readToEnd()).frames, []);
  });

  test('for having crashed, nothing is acknowledged, and nothing is lost', async (cluster) => {
    const nats = await cluster.useOwnNats();
    await cluster.start();
    const ledger = await Ledger.open(cluster);
    await ledger.settle();
    await nats.kill();
    assert.deepEqual(await ledger.exchange(3), [1013, 1013]);
    assert.equal(ledger.entries.length, 2);
    for (const relay of cluster.relays) {
      await relay.program.logs(/out of reach/);
      await expectUnready(relay);
    }

    await nats.start();
    for (const relay of cluster.relays) await becomesReady(relay);
    await ledger.reconnect(cluster);
    await ledger.settle();
  });

  test('of one relay, its members move on, and its late writes count for nothing', async (cluster) => {
    const [healthy, cutOff] = cluster.relays;
    await cluster.useSharedNats();
    const proxy = await cluster.natsProxy();
    await Promise.all([healthy.start(), cutOff.start({ settings: through(proxy) })]);
    const host = await create(healthy);
    const guest = await admit(cutOff, [host]);
    proxy.sever();
    guest.post('stale');
    await guest.expectEnd(1013);
    await expectUnready(cutOff);
    await host.expectPresence(1, 'away');
    const moved = await resume(healthy, guest);
    await host.expectPresence(1, 'online');

    proxy.release();
    await becomesReady(cutOff);
    const back = await resume(cutOff, moved);
    await expectOnAll([host, back], { ...back.post('fresh'), seq: 1, id: 1 });
  });
});
