import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { RawClient, frameOf, statusOf } from './support/http.js';
import { create, eventually, fill, join, suite } from './support/index.js';
import { Ledger } from './support/ledger.js';

async function stopInTime(relay) {
  const signalled = performance.now();
  await relay.stop();
  const took = Math.round(performance.now() - signalled);
  assert.ok(took < 5000, `the stop took ${took} ms`);
}

suite('SIGTERM', { backends: ['disk'] }, (test) => {
  test('fails /readyz, and sends newcomers away with 1012', async (relay) => {
    const lingering = await RawClient.upgrade(relay);
    const { program } = relay;
    const stopped = relay.stop();
    await program.logs(/stopping/);
    assert.equal(await statusOf(relay, '/readyz'), 503);
    await (await relay.connect()).expectEnd(1012);
    lingering.socket.destroy();
    await stopped;
  });

  test('closes the store, with all that was acknowledged under traffic', async (relay) => {
    const ledger = await Ledger.open(relay);
    const traffic = eventually(async () => (await ledger.exchange(10))[0], 'the stop', 0);
    await eventually(() => ledger.entries.length > 100, 'traffic');
    await stopInTime(relay);
    assert.equal(await traffic, 1012);
    assert.deepEqual(fs.readdirSync(relay.path('data')), ['hangar.db']);

    await relay.start();
    await ledger.reconnect(relay);
    await ledger.settle();
  });

  const patient = {
    'limits.request_timeout': '10m',
    'limits.first_command_timeout': '10m',
    'limits.close_timeout': '10m',
    'limits.max_data_bytes': 10_000,
  };
  test('ends the relay within 5 s, whatever the sockets do', patient, async (relay) => {
    const host = await create(relay);
    await fill(host, 150, () => '\x01'.repeat(10_000));
    (await join(relay, host)).socket.pause();
    await RawClient.connect(relay);
    (await RawClient.connect(relay)).trickle();
    (await RawClient.upgrade(relay)).socket.write(frameOf({ op: 'ping' }).subarray(0, 9));
    const talker = await RawClient.upgrade(relay);
    const timer = setInterval(() => {
      talker.send({ op: 'ping' });
      RawClient.connect(relay).catch(() => {});
    }, 50);
    await stopInTime(relay).finally(() => clearInterval(timer));
  });
});

suite('--health-check', { backends: ['disk'] }, (test) => {
  const check = (relay, listen) =>
    relay.run({ args: ['--health-check'], settings: { 'server.listen': listen } });

  test('passes while the relay runs, also if it listens on every address', async (relay) => {
    for (const host of ['127.0.0.1', '0.0.0.0']) {
      assert.equal((await check(relay, `${host}:${relay.port}`)).status, 0);
    }
  });

  test('fails on an error, a hang-up, or a port where nothing listens', async (relay) => {
    let answer;
    const server = net.createServer((socket) => {
      socket.on('error', () => {}).once('data', () => socket.end(answer));
    });
    relay.defer(() => server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const listen = `127.0.0.1:${server.address().port}`;
    for (answer of ['HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n', '']) {
      assert.equal((await check(relay, listen)).status, 1);
    }
    server.close();
    assert.equal((await check(relay, listen)).status, 1);
  });
});
