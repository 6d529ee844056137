import assert from 'node:assert/strict';
import fs from 'node:fs';
import { certify } from './support/certificates.js';
import { Client } from './support/client.js';
import { RawClient, WITH_METRICS, metrics, statusOf } from './support/http.js';
import { create, eventually, fill, join, suite } from './support/index.js';
import { Player, assertPlayedAndVerified } from './support/player.js';
import { openDescriptors } from './support/system.js';

const settings = { 'tls.certificate': 'relay.pem', 'tls.key': 'relay.key' };
const options = { backends: ['memory'], start: false, settings };

async function startSecure(relay, more) {
  const ca = certify(relay, 'relay');
  await relay.start({ settings: more });
  return { ca, secure: relay.via({ ca }) };
}

suite('built-in TLS', options, (test) => {
  test('serves rooms and health, and leaves metrics in the clear', async (relay) => {
    const { ca, secure } = await startSecure(relay, WITH_METRICS);
    assert.match(relay.url, /^wss:/);
    const host = await create(secure);
    const entries = await fill(host, 300, () => '\x01'.repeat(2048));
    await (await join(secure, host)).expectAll(entries);
    assert.equal(await statusOf(relay, '/readyz', { ca }), 200);
    assert.equal((await metrics(relay)).hangar_connections, 2);
    const args = ['--health-check'];
    const listen = { 'server.listen': `127.0.0.1:${relay.port}` };
    assert.equal((await relay.run({ args, settings: listen })).status, 0);

    await relay.stop();
    assert.equal((await host.readToEnd()).code, 1012);
  });

  test("sends the certificate's chain", async (relay) => {
    const root = certify(relay, 'root');
    const middle = certify(relay, 'middle', { issuer: 'root' });
    relay.writeFile('relay.pem', certify(relay, 'relay', { issuer: 'middle' }) + middle);
    await relay.start();
    await create(relay.via({ ca: root }));
  });

  test('refuses plain text and TLS 1.1', async (relay) => {
    const { ca, secure } = await startSecure(relay);
    await assert.rejects(Client.connect(`ws://127.0.0.1:${relay.port}/ws`), /hang up|ECONNRESET/);
    const old = { minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'DEFAULT@SECLEVEL=0' };
    await assert.rejects(relay.connect({ ca, ...old }), /alert protocol version/);
    await create(secure);
  });

  test('ends a handshake that stalls', async (relay) => {
    await startSecure(relay, { 'limits.request_timeout': '500ms' });
    const before = openDescriptors(relay);
    const client = await RawClient.connect(relay);
    client.socket.write('\x16\x03\x01\x02\x00\x01');
    await client.isHungUpOn();
    await eventually(() => openDescriptors(relay) === before, 'the descriptor to be closed');
  });

  test('takes a renewed certificate on SIGHUP, and keeps its connections', async (relay) => {
    const { secure } = await startSecure(relay);
    const host = await create(secure);
    const renewed = certify(relay, 'relay');
    await relay.reload();
    await assert.rejects(secure.connect(), /certificate/);
    await join(relay.via({ ca: renewed }), host);
    await host.expectPresence(1, 'online');
  });

  // Each fault is the setting that the complaint must name, and a way to bring it about.
  const FAULTS = {
    'a missing key': [/tls\.key/, (relay) => fs.rmSync(relay.path('relay.key'))],
    'a broken certificate': [/tls\.certificate/, (relay) => relay.writeFile('relay.pem', '-----')],
    "another certificate's key": [
      /tls\.key/,
      (relay) => relay.writeFile('relay.pem', certify(relay, 'other')),
    ],
  };
  for (const [fault, [key, bringAbout]] of Object.entries(FAULTS)) {
    test(`neither reloads nor starts with ${fault}`, async (relay) => {
      const { secure } = await startSecure(relay);
      bringAbout(relay);
      assert.match(await relay.reload(/keeping the old settings.*\n/), key);
      await create(secure);
      for (const args of [[], ['--check-config']]) {
        const { status, stderr } = await relay.run({ args });
        assert.equal(status, 2);
        assert.match(stderr, key);
      }
    });
  }
});

suite('the terminal client over wss://', options, (test) => {
  const byName = (relay) => ({ url: `wss://localhost:${relay.port}` });

  test('plays a match, by address and by name', async (relay) => {
    certify(relay, 'relay', { subject: 'IP:127.0.0.1,DNS:localhost' });
    await relay.start();
    const trust = ['--ca-file', relay.path('relay.pem')];
    const host = new Player(relay, { matches: 1 }).host(...trust);
    const { code } = await host.next('room');
    const guest = new Player(relay, { matches: 1, via: byName(relay) }).join(code, ...trust);
    await host.exit();
    await guest.exit();
    assertPlayedAndVerified({ host, guest }, 1);
  });

  async function expectRefusal(relay, via, args, reason) {
    const player = new Player(relay, { via }).host(...args);
    const { stdout, stderr } = await player.exit(1);
    assert.match(stdout + stderr, reason);
    assert.deepEqual(player.all('room'), []);
  }

  test('refuses a certificate that nobody it trusts has signed', async (relay) => {
    await startSecure(relay);
    certify(relay, 'other');
    await expectRefusal(relay, relay, [], /not trusted/);
    await expectRefusal(relay, relay, ['--ca-file', relay.path('other.pem')], /not trusted/);
  });

  test('refuses a trusted certificate for another address or name', async (relay) => {
    certify(relay, 'relay', { subject: 'IP:127.0.0.2,DNS:relay.example' });
    await relay.start();
    const trust = ['--ca-file', relay.path('relay.pem')];
    await expectRefusal(relay, relay, trust, /address mismatch/i);
    await expectRefusal(relay, byName(relay), trust, /hostname mismatch/i);
  });
});
