import assert from 'node:assert/strict';
import { create, eventually, fill, resume, suite } from '../support/index.js';
import { residentBytes } from '../support/system.js';

const ROOMS = 20;
const LOG_SIZE = 300;
const DATA_BYTES = 10_000;
const settings = { 'limits.max_data_bytes': DATA_BYTES, 'limits.messages_per_second': 0 };

suite('full logs', { backends: ['disk'], settings }, (test) => {
  test('leave memory while their members stay, and are still replayed', async (relay) => {
    const before = residentBytes(relay);
    const rooms = [];
    while (rooms.length < ROOMS) {
      const host = await create(relay);
      const entries = await fill(host, LOG_SIZE, (id) => String(id).padEnd(DATA_BYTES, '.'));
      rooms.push({ host, entries });
    }
    const most = before + (ROOMS * LOG_SIZE * DATA_BYTES) / 5;
    await eventually(() => residentBytes(relay) < most, 'the logs to leave memory', 100);
    for (const { host, entries } of rooms) {
      assert.deepEqual(await (await resume(relay, host)).drain(), entries);
    }
  });
});
