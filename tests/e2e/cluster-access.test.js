import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { certify } from './support/certificates.js';
import { statusOf } from './support/http.js';
import { create, suite } from './support/index.js';
import { makeOperator } from './support/operator.js';

const options = { backends: ['nats'], start: false, settings: { 'log.level': 'debug' } };

async function expectServing(relay, settings) {
  await relay.start({ settings });
  const host = await create(relay);
  await host.expect(host.post('stored'));
  await relay.stop();
}

async function expectShutOut(relay, settings, reason) {
  await relay.listen({ settings });
  assert.match((await relay.program.logs(/cannot connect to .*\n/))[0], reason);
  assert.equal(await statusOf(relay, '/readyz'), 503);
  await relay.stop();
}

/** Has the cluster use something that greets as a NATS server of this version does. */
async function useMockNats(cluster, version) {
  const greeting = `INFO ${JSON.stringify({ version, max_payload: 2 ** 26 })}\r\n`;
  const mock = net.createServer((socket) => socket.on('error', () => {}).end(greeting));
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  cluster.defer(() => mock.close());
  cluster.useServers(`nats://127.0.0.1:${mock.address().port}`);
}

/** Starts NATS with a certificate for `subject` from ca.pem. Gives the relay that has the files. */
async function useSecureNats(cluster, { subject = 'IP:127.0.0.1', host = '127.0.0.1', verify }) {
  const [relay] = cluster.relays;
  certify(relay, 'ca');
  certify(relay, 'nats', { subject, issuer: 'ca' });
  const tls = { cert_file: relay.path('nats.pem'), key_file: relay.path('nats.key'), timeout: 20 };
  if (verify) Object.assign(tls, { verify, ca_file: relay.path('ca.pem') });
  const { port } = await cluster.useOwnNats({ tls });
  cluster.useServers(`tls://${host}:${port}`);
  return relay;
}

suite('a relay refuses a NATS server', options, (test) => {
  test('that is older than 2.10.27', async (cluster) => {
    for (const version of ['2.9.30', '2.10.9', '2.10.26']) {
      await useMockNats(cluster, version);
      const { status, stderr } = await cluster.relays[0].run();
      assert.equal(status, 1, stderr);
      assert.ok(stderr.includes(version) && stderr.includes('2.10.27'), stderr);
    }
  });

  test('whose max_payload is too small for a full room', async (cluster) => {
    const [relay] = cluster.relays;
    await cluster.useOwnNats({ max_payload: 2 ** 20 });
    const run = await relay.run({ settings: { 'rooms.log_size': 1000 } });
    assert.equal(run.status, 1, run.stderr);
    assert.match(run.stderr, /max_payload/);
    await expectServing(relay);
  });
});

suite('a relay proves itself to NATS', options, (test) => {
  test('with a user and a password, which it never logs', async (cluster) => {
    const [relay] = cluster.relays;
    await cluster.useOwnNats({ authorization: { user: 'ana', password: 'hush: r!ght/@' } });
    const as = (password) => ({ 'storage.nats_user': 'ana', 'storage.nats_password': password });
    await expectShutOut(relay, as('hush wrong'), /authorization/i);
    await expectServing(relay, as('hush: r!ght/@'));
    assert.doesNotMatch(relay.log, /hush/);
  });

  test('with a token, which it never logs', async (cluster) => {
    const [relay] = cluster.relays;
    await cluster.useOwnNats({ authorization: { token: 'hush-right' } });
    await expectShutOut(relay, {}, /authorization/i);
    await expectShutOut(relay, { 'storage.nats_token': 'hush-wrong' }, /authorization/i);
    await expectServing(relay, { 'storage.nats_token': 'hush-right' });
    assert.doesNotMatch(relay.log, /hush/);
  });

  test('with a .creds file, whose seed it never logs', async (cluster) => {
    const [relay] = cluster.relays;
    const { config, credentials, seed } = makeOperator();
    await cluster.useOwnNats(config);
    const settings = { 'storage.nats_credentials': 'relay.creds' };
    relay.writeFile('relay.creds', makeOperator().credentials);
    await expectShutOut(relay, settings, /authorization/i);
    relay.writeFile('relay.creds', credentials);
    await expectServing(relay, settings);
    assert.ok(!relay.log.includes(seed));
  });

  test('with a certificate', async (cluster) => {
    const relay = await useSecureNats(cluster, { verify: true });
    certify(relay, 'relay', { issuer: 'ca' });
    const settings = { 'storage.nats_ca': 'ca.pem' };
    await expectShutOut(relay, settings, /tls:/);
    const identity = { 'storage.nats_certificate': 'relay.pem', 'storage.nats_key': 'relay.key' };
    await expectServing(relay, { ...settings, ...identity });
  });

  test('with files, and stops if it cannot read one', async (cluster) => {
    await cluster.useSharedNats();
    const choices = [
      { 'storage.nats_credentials': 'missing.creds' },
      { 'storage.nats_ca': 'missing.pem' },
      { 'storage.nats_certificate': 'missing.pem', 'storage.nats_key': 'missing.key' },
    ];
    for (const settings of choices) {
      const { status, stderr } = await cluster.relays[0].run({ settings });
      assert.equal(status, 2, stderr);
      assert.ok(stderr.includes(Object.keys(settings)[0]), stderr);
    }
  });
});

suite('over TLS, a relay', options, (test) => {
  const trusting = { 'storage.nats_ca': 'ca.pem' };

  test('trusts the authority that it is given, and no other', async (cluster) => {
    const relay = await useSecureNats(cluster, {});
    certify(relay, 'other');
    await expectShutOut(relay, {}, /ssl|certificate/i);
    await expectShutOut(relay, { 'storage.nats_ca': 'other.pem' }, /ssl|certificate/i);
    await expectServing(relay, trusting);
  });

  test("takes a certificate for the server's name", async (cluster) => {
    const server = { subject: 'DNS:localhost', host: 'localhost' };
    await expectServing(await useSecureNats(cluster, server), trusting);
  });

  for (const [host, subject] of [
    ['localhost', 'DNS:other.example'],
    ['127.0.0.1', 'IP:127.0.0.2'],
  ]) {
    test(`refuses a certificate for ${subject} from ${host}`, async (cluster) => {
      const relay = await useSecureNats(cluster, { host, subject });
      await expectShutOut(relay, trusting, /ssl|certificate/i);
    });
  }

  test('does not fall back to a server without it', async (cluster) => {
    await cluster.useSharedNats();
    cluster.useServers(`tls://127.0.0.1:${cluster.nats.port}`);
    await expectShutOut(cluster.relays[0], {}, /secure/i);
  });
});
