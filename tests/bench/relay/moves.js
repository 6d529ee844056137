// The groups that time moves, on Hangar and on its peers.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { metrics } from '../../e2e/support/http.js';
import { ROOT } from '../../e2e/support/program.js';
import { barChart } from './chart.js';
import { DISK, LAZY, MEMORY } from './hangar.js';
import { OUTPUT } from './machine.js';
import { alternate, median, play, trial, withServer } from './measure.js';
import { isFullRun, options } from './options.js';
import { BUN, BUN_NO_ECHO, COLYSEUS, JETSTREAM, PEERS, SOCKET_IO } from './peers.js';
import { atLeast, atMost, figure, goalTable, rowOf, table } from './report.js';

const { rooms } = options;
const OURS = [MEMORY, DISK, LAZY];
const COLUMNS = {
  Server: 'name',
  'CPU µs a move': 'move_cpu_us',
  'Moves a second': 'moves_per_second',
  'Resident MB': 'resident_mb',
  "Generator's share of a core": 'generator_cpu_share',
};

function race(contenders, workload, flags) {
  return alternate(contenders.map((contender) => trial(contender, workload, flags)));
}

/** Each of `pairs` is our contender, a peer, and the least ratio that is wanted, if any. */
function ratioTable(rows, pairs) {
  const goals = pairs.map(([ours, peer, bound]) => {
    const name = `${peer.name} ÷ ${ours.name}`;
    const value = rowOf(rows, peer).move_cpu_us / rowOf(rows, ours).move_cpu_us;
    return bound ? atLeast(name, value, bound) : { name, value };
  });
  return goalTable(goals, "Peer's CPU ÷ ours");
}

function drawChart(rows, folder) {
  const isOurs = (name) => OURS.some((contender) => contender.name === name);
  const bars = rows.map(({ name, move_cpu_us: value }) => ({ name, value, ours: isOurs(name) }));
  const subtitle = `${figure(rooms)} rooms of two taking turns, on one core. Shorter is better.`;
  const chart = barChart('Server CPU a move, in microseconds', subtitle, bars);
  fs.writeFileSync(path.join(folder, 'cpu-per-move.svg'), chart);
}

export async function turns() {
  const rows = await race([...OURS, BUN_NO_ECHO, ...PEERS], 'turns', { rooms });
  const measured = rows.filter(({ error }) => !error);
  if (measured.length > 0) drawChart(measured, OUTPUT);
  if (isFullRun() && measured.length === rows.length) drawChart(rows, path.join(ROOT, 'docs'));
  const ratios = ratioTable(rows, [
    [MEMORY, BUN, 0.95],
    [DISK, BUN, 0.8],
    [DISK, COLYSEUS, 2],
    [DISK, SOCKET_IO, 2],
    [DISK, JETSTREAM, 5],
    [LAZY, BUN, 1.3],
    [LAZY, COLYSEUS, 3],
    [LAZY, BUN_NO_ECHO],
  ]);
  const note = 'The lazy echo saves a packet a move, so its rows compare protocols, not servers.';
  const title = `${figure(rooms)} rooms taking turns`;
  return { title, rows, text: [table(rows, COLUMNS), ratios, note] };
}

export async function bursts() {
  const rows = await race([MEMORY, DISK, ...PEERS], 'turns', { rooms, burst: 16 });
  const ratios = ratioTable(rows, [
    [DISK, COLYSEUS, 4],
    [DISK, BUN],
  ]);
  const title = `${figure(rooms)} rooms, in bursts of 16`;
  return { title, rows, text: [table(rows, COLUMNS), ratios] };
}

export async function hall() {
  const rows = await race([MEMORY, DISK, ...PEERS], 'hall', { rooms: 4, seats: 500 });
  const columns = { Server: 'name', 'CPU µs a delivery': 'delivery_cpu_us', ...COLUMNS };
  const ratios = ratioTable(rows, [
    [MEMORY, BUN, 1 / 1.1],
    [DISK, BUN, 1 / 1.1],
  ]);
  const title = '4 rooms, each of one caller and 499 listeners';
  return { title, rows, text: [table(rows, columns), ratios] };
}

/** The median time to append 4 KB and sync it, on the disk that holds the stores. */
function syncMs() {
  const file = path.join(os.tmpdir(), 'synced');
  const descriptor = fs.openSync(file, 'a');
  const page = Buffer.alloc(4096, 'x');
  const times = Array.from({ length: 300 }, () => {
    const began = performance.now();
    fs.writeSync(descriptor, page);
    fs.fdatasyncSync(descriptor);
    return performance.now() - began;
  });
  fs.closeSync(descriptor);
  fs.rmSync(file);
  return median(times);
}

/** As `trial`, with the times of the disk. */
function trialOnDisk(contender, flags) {
  const work = async (relay) => {
    const figures = await play(relay, contender, 'turns', flags);
    const samples = await metrics(relay);
    const commits = (part) => samples[`hangar_commit_duration_seconds_${part}`];
    return { ...figures, commit_ms: (1000 * commits('sum')) / commits('count'), sync_ms: syncMs() };
  };
  return { name: contender.name, run: () => withServer(contender, work) };
}

export async function delay() {
  const flags = { rooms, rate: 5000 };
  const rows = await alternate([
    trial(MEMORY, 'turns', flags),
    ...[DISK, LAZY].map((contender) => trialOnDisk(contender, flags)),
    ...[BUN_NO_ECHO, ...PEERS].map((contender) => trial(contender, 'turns', flags)),
  ]);
  const columns = {
    Server: 'name',
    'Median ms': 'delay_median_ms',
    '99th percentile ms': 'delay_p99_ms',
    'Worst ms': 'delay_worst_ms',
    'CPU µs a move': 'move_cpu_us',
    'Mean commit ms': 'commit_ms',
    '4 KB append and sync ms': 'sync_ms',
  };
  const disk = rowOf(rows, DISK);
  const goal = atMost('Median delay less one sync, ms', disk.delay_median_ms - disk.sync_ms, 0.5);
  const title = `The delay of a move, at 5,000 a second in ${figure(rooms)} rooms`;
  return { title, rows, text: [table(rows, columns), goalTable([goal])] };
}
