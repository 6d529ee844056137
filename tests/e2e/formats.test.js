// Stores that earlier relays wrote. A new format gets a new fixture; an old one is never remade.
//
// Format 1 is from a relay that was killed, with its write-ahead log then moved into the file. It
// holds filed rooms and unfiled batches, each with every kind of event that it can hold.
// rooms.json is what that relay told its clients.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import {
  ROOT,
  ask,
  assertFields,
  expectRoomDeleted,
  expectTokenDead,
  resume,
  roster,
  suite,
} from './support/index.js';

const FIXTURE = path.join(ROOT, 'tests/fixtures/store-format-1');
const { living, ended } = JSON.parse(fs.readFileSync(path.join(FIXTURE, 'rooms.json'), 'utf8'));
const settings = { 'rooms.retention': '3650d', 'rooms.log_size': 8 };
const options = { backends: ['disk'], start: false, settings };

const holderOf = (welcome) => ({ welcome });

function install(relay) {
  fs.mkdirSync(relay.path('data'));
  const file = relay.path('data', 'hangar.db');
  fs.writeFileSync(file, fs.readFileSync(path.join(FIXTURE, 'hangar.db')));
  return file;
}

async function expectWhole(relay) {
  for (const { state, names, members, departed, log } of living) {
    for (const { retry_key: key, ...seat } of members) {
      const member = await resume(relay, holderOf(seat));
      assertFields(member.welcome, { ...state, ...seat });
      assert.deepEqual(roster(member, 'name'), names);
      const entries = (await member.drain()).filter(({ op }) => op !== 'presence');
      assert.deepEqual(entries, log);
      if (key)
        assertFields(await ask(relay, { op: 'join', code: state.code, retry_key: key }), seat);
    }
    for (const token of departed) await expectTokenDead(relay, holderOf({ token }));
  }
  for (const welcome of ended) await expectRoomDeleted(relay, [holderOf(welcome)]);
}

suite('a store in format 1', options, (test) => {
  test('has both filed rooms and unfiled batches, and passes the check', async (relay) => {
    const file = install(relay);
    const query = 'PRAGMA user_version; SELECT count(*) FROM rooms; SELECT count(*) FROM batches';
    assert.match(String(execFileSync('sqlite3', [file, query])), /^1\n[1-9]\d*\n[1-9]\d*\n$/);
    assert.equal((await relay.run({ args: ['--check-store'] })).status, 0);
  });

  test('opens whole, and again once this relay has written it back', async (relay) => {
    install(relay);
    await relay.start();
    await expectWhole(relay);
    await relay.stop();
    await relay.start();
    await expectWhole(relay);
  });

  test('lets its rooms go on where they were', async (relay) => {
    install(relay);
    await relay.start();
    for (const { state, members, departed } of living) {
      const member = await resume(relay, holderOf(members[0]), state.last);
      await member.expect({ ...member.post('years later'), seq: state.last + 1 });
      const expected = state.locked
        ? { code: 'room_locked' }
        : { seat: members.length + departed.length };
      assertFields(await ask(relay, { op: 'join', code: state.code }), expected);
    }
  });
});
