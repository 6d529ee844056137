import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import {
  Program,
  create,
  eventually,
  expectTokenDead,
  fill,
  join,
  resume,
  suite,
} from './support/index.js';
import { Ledger } from './support/ledger.js';
import { filesIn } from './support/system.js';

const PAGE = 4096;
const options = { backends: ['disk'] };

const storeOf = (relay) => relay.path('data', 'hangar.db');
const checkStore = (relay) => relay.run({ args: ['--check-store'] });
const backUp = (relay, file) => relay.run({ args: ['--backup', file] });

function assertExit({ status, stderr }, expected, cause = /^/) {
  assert.equal(status, expected, stderr);
  assert.match(stderr, cause);
}

/** Starts the relay on a new folder that holds only this backup. */
async function restore(relay, file) {
  fs.mkdirSync(relay.path('restored'));
  fs.copyFileSync(relay.path(file), relay.path('restored', 'hangar.db'));
  await relay.restart({ settings: { 'storage.path': 'restored' } });
}

suite('a backup', options, (test) => {
  const longLog = { 'rooms.log_size': 10_000 };
  test('taken under traffic holds all that came before, and restores', longLog, async (relay) => {
    const quiet = await create(relay);
    const said = await fill(quiet, 3);
    const ledger = await Ledger.open(relay);
    await ledger.settle();
    const before = ledger.entries.length;
    let run;
    const backup = backUp(relay, 'copy.db').then((ended) => (run = ended));
    while (!run && ledger.entries.length < 9000) assert.deepEqual(await ledger.exchange(2), []);
    assertExit(await backup, 0);
    await ledger.settle();
    const later = await create(relay);
    assert.equal(fs.statSync(relay.path('copy.db')).mode & 0o077, 0);

    await restore(relay, 'copy.db');
    await (await join(relay, quiet, { room: null, code: quiet.welcome.code })).expectAll(said);
    const member = await resume(relay, ledger.members[0]);
    const { last, last_id: lastId } = member.welcome;
    assert.ok(last >= before);
    const log = await member.drain();
    assert.deepEqual(log, ledger.entries.slice(0, last));
    assert.equal(lastId, log.findLast(({ from }) => from === 0).id);
    await member.expect({ ...member.post('on we go'), seq: last + 1 });
    await expectTokenDead(relay, later);
  });

  test('can be taken of a relay that was killed', async (relay) => {
    const host = await create(relay);
    const entries = await fill(host, 3);
    await relay.kill();
    assertExit(await backUp(relay, 'copy.db'), 0);
    await relay.start();
    await restore(relay, 'copy.db');
    await (await resume(relay, host)).expectAll(entries);
  });

  test('overwrites no file', async (relay) => {
    relay.writeFile('copy.db', 'precious');
    assertExit(await backUp(relay, 'copy.db'), 1, /copy\.db.*exists/);
    assert.equal(fs.readFileSync(relay.path('copy.db'), 'utf8'), 'precious');
  });

  test('that runs out of space leaves no file, and can be tried again', async (relay) => {
    await fill(await create(relay), 100, () => 'x'.repeat(2048));
    const launcher = ['prlimit', '--fsize=100000'];
    const args = ['--backup', 'copy.db'];
    assertExit(await new Program('hangar-server', args, { cwd: relay.folder, launcher }).end(), 1);
    assert.deepEqual(fs.readdirSync(relay.folder), ['data']);
    assertExit(await backUp(relay, 'copy.db'), 0);
  });

  test('of a folder without a store fails, as a check does, and makes none', async (relay) => {
    for (const args of [['--backup', 'copy.db'], ['--check-store']]) {
      assertExit(await relay.run({ args, settings: { 'storage.path': 'typo' } }), 1, /typo/);
    }
    assert.deepEqual(fs.readdirSync(relay.folder), ['data']);
  });
});

function overwrite(file, change) {
  const bytes = fs.readFileSync(file);
  fs.writeFileSync(file, change(bytes));
}

// Each fault is a cause that the refusal must name, and a way to bring it about.
const FAULTS = {
  'is from a newer version': [
    /newer/,
    (file) => execFileSync('sqlite3', [file, 'PRAGMA user_version = 1000']),
  ],
  'belongs to another program': [
    /another program/,
    (file) => {
      fs.rmSync(file);
      execFileSync('sqlite3', [file, 'CREATE TABLE recipes (name)']);
    },
  ],
  'is no database': [/damaged/, (file) => fs.writeFileSync(file, 'A note. '.repeat(1000))],
  'is empty': [/damaged/, (file) => fs.truncateSync(file)],
  'is cut short': [/damaged/, (file) => fs.truncateSync(file, 4 * PAGE)],
  'has lost a page': [
    /damaged/,
    (file) => overwrite(file, (bytes) => bytes.fill(0, 2 * PAGE, 3 * PAGE)),
  ],
  'has a wrong letter in a message': [
    /damaged/,
    (file) =>
      overwrite(file, (bytes) =>
        Buffer.from(bytes.toString('latin1').replaceAll('message 7', 'massage 7'), 'latin1'),
      ),
  ],
};

suite('a store is refused and left as it is', options, (test) => {
  test('when another relay has it', async (relay) => {
    const host = await create(relay);
    await fill(host, 3);
    assertExit(await checkStore(relay), 0);
    // Halted, the first relay cannot be the one who changes a file.
    const { pid } = relay.program;
    relay.defer(() => process.kill(pid, 'SIGCONT'));
    process.kill(pid, 'SIGSTOP');
    const halted = (thread) =>
      /\) T /.test(fs.readFileSync(`/proc/${pid}/task/${thread}/stat`, 'utf8'));
    await eventually(() => fs.readdirSync(`/proc/${pid}/task`).every(halted), 'the relay to halt');
    const before = filesIn(relay);
    assertExit(await relay.run(), 1, /data.* in use by another relay/);
    assert.deepEqual(filesIn(relay), before);

    process.kill(pid, 'SIGCONT');
    await fill(host, 1);
  });

  for (const [fault, [cause, bringAbout]] of Object.entries(FAULTS)) {
    test(`when it ${fault}`, async (relay) => {
      await fill(await create(relay), 100, (id) => `message ${id}`.padEnd(500));
      await relay.stop();
      assertExit(await checkStore(relay), 0);
      // SQLite may leave its empty side files after a check.
      for (const side of ['-wal', '-shm']) fs.rmSync(storeOf(relay) + side, { force: true });

      bringAbout(storeOf(relay));
      const before = filesIn(relay);
      assertExit(await relay.run(), 1, cause);
      assert.deepEqual(filesIn(relay), before);
      assertExit(await checkStore(relay), 1, cause);
      assertExit(await backUp(relay, 'copy.db'), 1, cause);
      assert.deepEqual(fs.readdirSync(relay.folder), ['data']);
      assert.deepEqual(filesIn(relay)['hangar.db'], before['hangar.db']);
    });
  }

  test('when a newer version crashed on it', async (relay) => {
    await fill(await create(relay), 3);
    await relay.kill();
    const upgrade = ['.dbconfig no_ckpt_on_close on', 'PRAGMA user_version = 1000'];
    execFileSync('sqlite3', [storeOf(relay), ...upgrade]);
    // The -shm file is only an index of the log, which each opening builds anew.
    const content = () => ({ ...filesIn(relay), 'hangar.db-shm': undefined });
    const before = content();
    assert.ok(before['hangar.db-wal'].length > 0);
    assertExit(await relay.run(), 1, /newer/);
    assert.deepEqual(content(), before);
  });
});
