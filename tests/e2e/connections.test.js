import assert from 'node:assert/strict';
import { RawClient, upgradeRequest } from './support/http.js';
import { create, eventually, fill, join, sleep, stopwatch, suite, times } from './support/index.js';
import { openDescriptors } from './support/system.js';

const options = { backends: ['memory'] };

function descriptorsFallTo(relay, count) {
  return eventually(() => openDescriptors(relay) <= count, 'the relay to close its descriptors');
}

suite('the handshake', options, (test) => {
  test('takes Connection: keep-alive, Upgrade, in any case', async (relay) => {
    for (const headers of [
      { Connection: 'keep-alive, Upgrade' },
      { Connection: 'upgrade,Keep-Alive', Upgrade: 'WebSocket' },
    ]) {
      const client = await RawClient.upgrade(relay, upgradeRequest(headers));
      await client.send({ op: 'ping' }).hears('"pong"');
    }
  });

  test('declines compression', async (relay) => {
    const offer = { 'Sec-WebSocket-Extensions': 'permessage-deflate; client_max_window_bits' };
    const client = await RawClient.upgrade(relay, upgradeRequest(offer));
    assert.doesNotMatch(client.heard, /deflate/i);
    await client.send({ op: 'create', game: 'test' }).hears('"welcome"');
  });

  test('takes large cookies, but not headers without end', async (relay) => {
    await RawClient.upgrade(relay, upgradeRequest({ Cookie: 'x'.repeat(16_000) }));
    const client = await RawClient.connect(relay);
    client.socket.write(upgradeRequest({ Cookie: 'x'.repeat(200_000) }));
    await client.isHungUpOn();
    assert.match(client.heard, /^HTTP\/1\.1 431 /);
  });
});

suite('deadlines', options, (test) => {
  const request = { 'limits.request_timeout': '1500ms' };
  test('end a request that never comes or never ends', request, async (relay) => {
    const host = await create(relay);
    const before = openDescriptors(relay);
    const waiting = stopwatch();
    const clients = await times(2, () => RawClient.connect(relay));
    clients[0].trickle();
    await Promise.race(clients.map((client) => client.isHungUpOn()));
    waiting.assertAtLeast(1500);
    await descriptorsFallTo(relay, before);
    await host.expectNothing();
  });

  const command = { 'limits.first_command_timeout': '1500ms' };
  test('end a WebSocket that sends pings but no command', command, async (relay) => {
    const host = await create(relay);
    const waiting = stopwatch();
    const client = await relay.connect();
    const timer = setInterval(() => client.socket.ping(), 100);
    relay.defer(() => clearInterval(timer));
    await client.expectEnd(1001);
    waiting.assertAtLeast(1500);
    await host.expectNothing();
  });

  test('free the descriptor of a kicked client that never answers', async (relay) => {
    const host = await create(relay);
    const before = openDescriptors(relay);
    const guest = await RawClient.upgrade(relay);
    guest.send({ op: 'join', room: host.welcome.room });
    await host.expectPresence(1, 'online');
    assert.equal(openDescriptors(relay), before + 1);

    const kicked = performance.now();
    host.send({ op: 'kick', seat: 1 });
    await guest.hears('"kicked"');
    await descriptorsFallTo(relay, before);
    assert.ok(performance.now() - kicked < 10_000);
  });

  const closing = { 'limits.close_timeout': '500ms', 'limits.max_data_bytes': 10_000 };
  test('free that of a kicked client that does not even read', closing, async (relay) => {
    const host = await create(relay);
    const before = openDescriptors(relay);
    (await join(relay, host)).socket.pause();
    await host.expectPresence(1, 'online');
    // 9 MB on the wire, which is more than the kernel buffers.
    await fill(host, 150, () => '\x01'.repeat(10_000));
    host.send({ op: 'kick', seat: 1 });
    await host.expectPresence(1, 'left');
    await descriptorsFallTo(relay, before);
  });

  test('free that of a client that keeps an answered request open', closing, async (relay) => {
    const before = openDescriptors(relay);
    const client = await RawClient.connect(relay);
    client.socket.write('GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n');
    await client.hears('200 OK');
    await descriptorsFallTo(relay, before);
  });

  const largest = { 'limits.max_data_bytes': 10_000 };
  test('spare a reader who pauses in the largest replay there can be', largest, async (relay) => {
    const host = await create(relay);
    // Each byte takes six on the wire, so the replay is 18 MB.
    const entries = await fill(host, 300, () => '\x01'.repeat(10_000));
    const guest = await relay.connect();
    guest.socket.pause();
    guest.send({ op: 'join', room: host.welcome.room });
    await host.expectPresence(1, 'online');
    entries.push(...(await fill(host, 20)));
    await sleep(300);

    guest.socket.resume();
    await guest.expectAll([{ op: 'welcome' }, ...entries]);
    await guest.expectNothing();
  });
});
