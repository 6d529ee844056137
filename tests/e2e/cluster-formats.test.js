// Streams that earlier relays wrote. A new format gets a new fixture; an old one is never remade.
//
// Format 1 is one room, with a second base and every kind of event but an end and a lost code.
// Beside the messages, the file has what the relays told their clients.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT, ask, assertFields, resume, roster, suite } from './support/index.js';
import { Streams } from './support/streams.js';

const FIXTURE = path.join(ROOT, 'tests/fixtures/streams-format-1.json');
const { messages, state, names, members, log } = JSON.parse(fs.readFileSync(FIXTURE, 'utf8'));
const settings = { 'rooms.retention': '3650d', 'rooms.log_size': 8 };

suite('streams in format 1', { backends: ['nats'], settings }, (test) => {
  test('open whole, and take new entries', async (cluster) => {
    const streams = await Streams.open(cluster);
    for (const [stream, key, seq, data] of messages) {
      assert.equal(await streams.put(stream, key, Buffer.from(data, 'base64')), seq);
    }

    let member;
    for (const seat of members) {
      member = await resume(cluster, { welcome: seat });
      assertFields(member.welcome, { ...state, ...seat });
      assert.deepEqual(roster(member, 'name'), names);
      await member.expectAll(log);
    }
    assertFields(await ask(cluster, { op: 'join', code: state.code }), { code: 'room_locked' });
    await member.expect({ ...member.post('new'), seq: state.last + 1 });
  });
});
