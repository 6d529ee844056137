import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {
  ROOT,
  assertFields,
  create,
  expectRoomDeleted,
  expectTokenDead,
  suite,
  variableFor,
} from './support/index.js';

const WITH_FILE = ['--config', 'relay.toml'];

const FILE = `# A comment
[rooms]
log_size = 7
presence_timeout = "10m"

[limits]
max_data_bytes = 99
`;
const LIMITS_OF_FILE = { log_size: 7, presence_timeout_ms: 600_000, max_data_bytes: 99 };

// Each value is written as it stands in the environment; the file gets it in TOML's spelling.
const BAD_VALUES = {
  'server.listen': ['127.0.0.1', '127.0.0.1:65536', '127.0.0.1:port'],
  'server.admin_listen': ['127.0.0.1:port'],
  'server.trusted_proxies': [['127.0.0.1', '127.0.0.0/33'], ['a proxy']],
  'rooms.log_size': [0, -1, 1.5, '12 entries'],
  'rooms.presence_timeout': [90, '90', '90 parsecs', '-5s', 's'],
  'rooms.retention': ['', '99999999999999999999h'],
  'rooms.max_seats': [0],
  'storage.backend': ['floppy'],
  'storage.max_mb': [-1],
  'storage.nats_servers': [['http://127.0.0.1:1'], ['nats://127.0.0.1:65536'], ['nats://']],
  'storage.nats_replicas': [0, 6],
  'storage.nats_prefix': ['', 'a.b', 'a b', '>', 'x'.repeat(33)],
  // libnats would send these to the server without escaping them.
  'storage.nats_user': ['a"b'],
  'storage.nats_token': ['a"b', 'a\\b', 'a\nb'],
  'limits.max_data_bytes': [10_001],
  'limits.messages_per_second': [-1],
  'limits.creates_per_hour': ['many'],
  'limits.failed_joins_per_minute': [true],
  'limits.connections_per_address': [-1],
};

async function limitsAfterStart(relay, options) {
  await relay.start(options);
  return (await create(relay)).welcome.limits;
}

/** Asserts that a run ended with status 2 and that its message holds one of `names`. */
function assertRefused({ status, stderr }, ...names) {
  assert.equal(status, 2, stderr);
  assert.ok(
    names.some((name) => stderr.includes(name)),
    `${names[0]} is not named in: ${stderr}`,
  );
}

async function printConfig(relay, { args = [], settings } = {}) {
  const { status, stdout, stderr } = await relay.run({
    args: [...args, '--print-config'],
    settings,
  });
  assert.equal(status, 0, stderr);
  return stdout;
}

suite('configuration', { backends: ['disk'], start: false }, (test) => {
  test('comes from the file', async (relay) => {
    relay.writeFile('relay.toml', FILE);
    assertFields(await limitsAfterStart(relay, { args: WITH_FILE }), LIMITS_OF_FILE);
  });

  test('comes from a file with a byte order mark and CRLF line ends', async (relay) => {
    relay.writeFile('relay.toml', `\ufeff${FILE.replaceAll('\n', '\r\n')}`);
    assertFields(await limitsAfterStart(relay, { args: WITH_FILE }), LIMITS_OF_FILE);
  });

  test('lets the environment override the file, key by key', async (relay) => {
    relay.writeFile('relay.toml', FILE);
    const options = { args: WITH_FILE, settings: { 'rooms.log_size': 8 } };
    assertFields(await limitsAfterStart(relay, options), { ...LIMITS_OF_FILE, log_size: 8 });
  });

  test('reads every unit of time', async (relay) => {
    const durations = { '45250ms': 45_250, '45s': 45_000, '3m': 180_000, '2h': 7_200_000 };
    for (const [text, ms] of Object.entries(durations)) {
      const limits = await limitsAfterStart(relay, {
        settings: { 'rooms.presence_timeout': text },
      });
      assertFields(limits, { presence_timeout_ms: ms });
      await relay.kill();
    }
  });

  test('reads a list from the environment by its commas', async (relay) => {
    relay.writeFile('relay.toml', '[server]\ntrusted_proxies = ["127.0.0.0/8", "::1"]\n');
    const fromFile = await printConfig(relay, { args: WITH_FILE });
    const settings = { 'server.trusted_proxies': '127.0.0.0/8,::1' };
    assert.match(fromFile, /127\.0\.0\.0\/8/);
    assert.equal(await printConfig(relay, { settings }), fromFile);
  });

  test('keeps the store in data, or in storage.path, made if missing', async (relay) => {
    await relay.start();
    const host = await create(relay);
    assert.deepEqual(fs.readdirSync(relay.folder), ['data']);
    await relay.restart({ settings: { 'storage.path': 'my rooms/ș' } });
    assert.notDeepEqual(fs.readdirSync(path.join(relay.folder, 'my rooms/ș')), []);
    await expectTokenDead(relay, host);
  });

  test('keeps nothing on the memory backend', { 'storage.backend': 'memory' }, async (relay) => {
    await relay.start();
    const host = await create(relay);
    await relay.restart();
    await expectRoomDeleted(relay, [host]);
    assert.deepEqual(fs.readdirSync(relay.folder), []);
  });

  test('only warns of an unknown HANGAR_ variable', async (relay) => {
    await relay.start({ settings: { 'service.port': 8080 } });
    assert.match(relay.log, /HANGAR_SERVICE_PORT/);
    await (await relay.connect()).expectNothing();
  });

  test('stops on an unknown key or table in the file', async (relay) => {
    const files = {
      log_sise: '[rooms]\nlog_sise = 5\n',
      romos: '[romos]\nlog_size = 5\n',
      log_size: 'log_size = 5\n',
      rooms: 'rooms = 5\n',
    };
    for (const [name, text] of Object.entries(files)) {
      relay.writeFile('relay.toml', text);
      assertRefused(await relay.run({ args: WITH_FILE }), name);
    }
  });

  test('stops on a file that is missing or is not TOML', async (relay) => {
    assertRefused(await relay.run({ args: WITH_FILE }), 'relay.toml');
    relay.writeFile('relay.toml', '[rooms\n');
    assertRefused(await relay.run({ args: WITH_FILE }), 'relay.toml');
  });

  for (const [key, values] of Object.entries(BAD_VALUES)) {
    test(`stops on a bad ${key}, in the environment or in the file`, async (relay) => {
      const [table, name] = key.split('.');
      for (const value of values) {
        assertRefused(await relay.run({ settings: { [key]: value } }), key, variableFor(key));
        relay.writeFile('relay.toml', `[${table}]\n${name} = ${JSON.stringify(value)}\n`);
        assertRefused(await relay.run({ args: WITH_FILE }), key);
      }
    });
  }

  test('names the cause for CR line ends and for a bad NATS port', async (relay) => {
    relay.writeFile('relay.toml', '[storage]\rnats_password = "hush"\r');
    assertRefused(await relay.run({ args: ['--config', 'relay.toml'] }), 'CR alone');
    const settings = { 'storage.nats_servers': 'nats://127.0.0.1:65536' };
    assertRefused(await relay.run({ settings }), 'ports are from 1 to 65535');
  });

  test('stops on a NATS setting that lacks its partner', async (relay) => {
    const halves = {
      'storage.nats_servers': { 'storage.backend': 'nats' },
      'storage.nats_user': { 'storage.nats_password': 'hush' },
      'storage.nats_key': { 'storage.nats_certificate': 'relay.pem' },
      'storage.nats_certificate': { 'storage.nats_key': 'relay.key' },
    };
    for (const [missing, settings] of Object.entries(halves)) {
      assertRefused(await relay.run({ settings }), missing);
    }
  });

  test('is printed without the secrets for NATS', async (relay) => {
    relay.writeFile('relay.toml', '[storage]\nnats_user = "ana"\nnats_password = "hush"\n');
    const settings = { 'storage.nats_token': 'hush' };
    const printed = await printConfig(relay, { args: WITH_FILE, settings });
    assert.match(printed, /^nats_user = "ana"$/m);
    assert.doesNotMatch(printed, /hush/);
  });

  test('does not quote a secret when it stops on one', async (relay) => {
    const lines = [
      'nats_password = hush',
      'nats_password = "hush\\q"',
      'nats_token = "hush',
      'nats_token = ["hush"]',
      'nats_token = "hush\\u0000"',
      'nats_password = "hush\\""',
      'nats_pasword = "hush"',
      'nats_servers = ["nats://ana:hush@127.0.0.1:1"]',
      'nats_servers = "nats://ana:hush@127.0.0.1:1',
    ];
    for (const line of lines) {
      relay.writeFile('relay.toml', `[storage]\n${line}\n`);
      const run = await relay.run({ args: WITH_FILE });
      assertRefused(run, 'relay.toml');
      assert.doesNotMatch(run.stderr, /hush/);
    }
  });

  test('is checked by --check-config, which starts nothing', async (relay) => {
    const args = [...WITH_FILE, '--check-config'];
    relay.writeFile('relay.toml', FILE);
    assert.equal((await relay.run({ args })).status, 0);
    assert.deepEqual(fs.readdirSync(relay.folder), ['relay.toml']);
    relay.writeFile('relay.toml', '[rooms]\nretention = "soon"\n');
    assertRefused(await relay.run({ args }), 'rooms.retention');
  });

  test('is printed by --print-config as a file that means the same', async (relay) => {
    relay.writeFile('relay.toml', FILE);
    const printed = await printConfig(relay, {
      args: WITH_FILE,
      settings: { 'rooms.log_size': 8 },
    });
    relay.writeFile('relay.toml', printed);
    assert.equal(await printConfig(relay, { args: WITH_FILE }), printed);
    const limits = await limitsAfterStart(relay, { args: WITH_FILE });
    assertFields(limits, { ...LIMITS_OF_FILE, log_size: 8 });
  });

  test('has its defaults in config/hangar.toml', async (relay) => {
    const args = ['--config', path.join(ROOT, 'config/hangar.toml')];
    const defaults = await printConfig(relay);
    assert.match(defaults, /^log_size\s*=\s*300$/m);
    assert.equal(await printConfig(relay, { args }), defaults);
  });

  test('--version prints a version, and an unknown flag is refused', async (relay) => {
    const { status, stdout } = await relay.run({ args: ['--version'] });
    assert.equal(status, 0);
    assert.match(stdout, /\d+\.\d+\.\d+/);
    assertRefused(await relay.run({ args: ['--colour'] }), '--colour');
  });
});
