// The groups with many rooms in the store.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { metrics, statusOf } from '../../e2e/support/http.js';
import { residentBytes } from '../../e2e/support/system.js';
import { eventually, sleep } from '../../e2e/support/wait.js';
import { hangar } from './hangar.js';
import { ON_BOTH_CORES, outputOf } from './machine.js';
import { alternate, generate, median, millisecondsOf, withServer } from './measure.js';
import { options } from './options.js';
import { atMost, figure, goalTable, table } from './report.js';

const IDLE_SECONDS = 3600;
/** Time for the relay to start and for the players to warm up. */
const SECONDS_BEFORE_EXPIRY = 4;
const WARM_UP_SECONDS = 1;
const LONGEST_PLAY_SECONDS = 320;

/** Gives `work` a store of played rooms: its `settings`, some `tokens`, and when it was `begun`. */
async function withStore(rooms, work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'store-'));
  try {
    const begun = Date.now();
    const args = [folder, '--rooms', rooms, '--idle-seconds', IDLE_SECONDS];
    const tokens = (await outputOf('bench-fill', args, { cores: ON_BOTH_CORES })).match(/\S+/g);
    const settings = { 'storage.path': folder, 'storage.max_mb': 500_000 };
    return await work({ settings, tokens, begun });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** From the command to the last entry of the replay. */
async function resumeMs(relay, token) {
  const client = await relay.connect();
  const time = await millisecondsOf(async () => {
    const { welcome } = await client.enter({ op: 'resume', token });
    while (client.received.length <= welcome.last - welcome.first + 1) {
      assert.ok(await client.next(), 'the replay was cut short');
    }
  });
  client.drop();
  return time;
}

function startAndResume({ settings, tokens }) {
  const began = performance.now();
  return withServer(hangar('', settings), async (relay) => {
    await eventually(async () => (await statusOf(relay, '/readyz')) === 200, 'readiness');
    const ready = (performance.now() - began) / 1000;
    const times = [];
    for (const token of tokens) times.push(await resumeMs(relay, token));
    return {
      ready_seconds: ready,
      resident_mb: residentBytes(relay) / 1e6,
      store_mb: (await metrics(relay)).hangar_store_bytes / 1e6,
      resume_median_ms: median(times),
      resume_worst_ms: Math.max(...times),
    };
  });
}

export async function retained() {
  const rooms = options['retained-rooms'];
  const rows = await withStore(rooms, (store) =>
    alternate([{ name: 'Hangar, disk', run: () => startAndResume(store) }]),
  );
  const [row = {}] = rows;
  const goals = goalTable([
    atMost('Seconds until ready', row.ready_seconds, 5),
    atMost('Resident MB, after the resumes', row.resident_mb, 300),
    atMost('Median resume with its replay, ms', row.resume_median_ms, 5),
    { name: 'Worst resume with its replay, ms', value: row.resume_worst_ms },
    { name: 'Store, MB', value: row.store_mb },
  ]);
  const note = 'The store has just been written, so the page cache holds as much of it as fits.';
  return { title: `${figure(rooms)} retained rooms`, rows, text: [goals, note] };
}

/** The seconds from now at which the first and the last room were seen to be gone, if they were. */
async function watchExpiry(relay, seconds) {
  const began = performance.now();
  const seen = {};
  for (let now = 0; now < seconds; now = (performance.now() - began) / 1000) {
    const expired = (await metrics(relay)).hangar_rooms_expired_total;
    if (expired > 0) seen.first_gone_seconds ??= now;
    if (expired >= options['expiring-rooms']) seen.all_gone_seconds ??= now;
    await sleep(200);
  }
  return seen;
}

async function playAndWatch(relay, seconds) {
  const flags = { rooms: 100, rate: 1000, seconds, 'warm-up': WARM_UP_SECONDS };
  const [figures, seen] = await Promise.all([
    generate(relay, 'turns', flags),
    watchExpiry(relay, seconds),
  ]);
  assert.ok(!(seen.first_gone_seconds < WARM_UP_SECONDS + 0.5), 'expiry began before the play');
  return { ...figures, ...seen, seconds };
}

function playBesideStore(seconds, { expiring }) {
  return withStore(options['expiring-rooms'], ({ settings, begun }) => {
    const ageMs = 1000 * IDLE_SECONDS + Date.now() - begun;
    const retention = expiring ? `${ageMs + 1000 * SECONDS_BEFORE_EXPIRY}ms` : undefined;
    const contender = hangar('', { ...settings, 'rooms.retention': retention });
    return withServer(contender, (relay) => playAndWatch(relay, seconds));
  });
}

export async function expiry() {
  // A play has a fixed length, so one that ends before the last room is gone is made again, longer.
  let seconds = SECONDS_BEFORE_EXPIRY + 2 * options.seconds;
  const playThroughExpiry = async () => {
    for (; seconds <= LONGEST_PLAY_SECONDS; seconds *= 2) {
      const figures = await playBesideStore(seconds, { expiring: true });
      if ('all_gone_seconds' in figures) return figures;
    }
    throw new Error('the rooms outlasted the longest play');
  };
  const rows = await alternate([
    { name: 'Hangar, with expiry', run: playThroughExpiry },
    { name: 'Hangar, without', run: () => playBesideStore(seconds, { expiring: false }) },
  ]);
  const columns = {
    Server: 'name',
    'Median delay ms': 'delay_median_ms',
    '99th percentile ms': 'delay_p99_ms',
    'Worst ms': 'delay_worst_ms',
    'Seconds of expiry': (row) => row.all_gone_seconds - row.first_gone_seconds,
  };
  const worst = rows.find((row) => row.all_gone_seconds)?.delay_worst_ms;
  const goal = atMost('Worst delay during expiry, ms', worst, 50);
  const title = `${figure(options['expiring-rooms'])} rooms expire while 100 play 1,000 moves a second`;
  return { title, rows, text: [table(rows, columns), goalTable([goal])] };
}
