// Hangar's other work, at its usual size and at ten times that, to show what grows too fast.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { statusOf } from '../../e2e/support/http.js';
import { times } from '../../e2e/support/rooms.js';
import { processorMs } from '../../e2e/support/system.js';
import { hangar } from './hangar.js';
import { alternate, trial, withServer } from './measure.js';
import { options } from './options.js';
import { figure, table } from './report.js';

const { rooms } = options;
const fewRooms = Math.ceil(rooms / 10);
const mostRooms = Math.ceil(options.connections / 2);
const crowds = [Math.ceil(mostRooms / 10), mostRooms];

/** A case whose cost is the generator's figure `key`. */
function loaded(name, key, workload, flags, settings) {
  return { ...trial(hangar(name, settings), workload, flags), key };
}

function moves(name, flags, settings) {
  return loaded(name, 'move_cpu_us', 'turns', flags, settings);
}

function entries(name, key, flags, settings) {
  return crowds.map((count) => {
    const all = { rooms: count, seconds: 0.1, ...flags };
    return loaded(`${name}, ${figure(count)} rooms`, key, 'idle', all, settings);
  });
}

function replay(history) {
  const name = `Resume with a replay of ${figure(history)} entries`;
  const settings = { 'rooms.log_size': history };
  return loaded(name, 'resume_cpu_us', 'resume', { rooms: fewRooms, history }, settings);
}

function certify() {
  const [key, certificate] = ['key.pem', 'cert.pem'].map((name) => path.join(os.tmpdir(), name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /O=bench';
  const args = [...request.split(' '), '-keyout', key, '-out', certificate];
  execFileSync('openssl', args, { stdio: 'pipe' });
  return { 'tls.key': key, 'tls.certificate': certificate };
}

async function download(relay) {
  const agent = new http.Agent({ keepAlive: true });
  const end = performance.now() + 1000 * options.seconds;
  const before = processorMs(relay);
  let count = 0;
  await times(8, async () => {
    for (; performance.now() < end; count++) {
      assert.equal(await statusOf(relay, '/index.html', { agent }), 200);
    }
  }).finally(() => agent.destroy());
  return { file_cpu_us: (1000 * (processorMs(relay) - before)) / count };
}

function staticFile(bytes) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'web-'));
  fs.writeFileSync(path.join(folder, 'index.html'), 'x'.repeat(bytes));
  const contender = hangar(`Static file of ${figure(bytes)} bytes`, { 'server.web_root': folder });
  return { name: contender.name, key: 'file_cpu_us', run: () => withServer(contender, download) };
}

export async function rest() {
  const tls = certify();
  const byRooms = (name, counts, flags, settings) =>
    counts.map((count) =>
      moves(`${name}, ${figure(count)} rooms`, { rooms: count, ...flags }, settings),
    );
  const ofSize = (bytes) =>
    moves(`Move of ${figure(bytes)} bytes`, { rooms, bytes }, { 'limits.max_data_bytes': 10_000 });
  const rows = await alternate([
    ...entries('Connect and create', 'create_cpu_us'),
    ...entries('Connect and join', 'join_cpu_us'),
    ...[300, 3000].map(replay),
    ...byRooms('Chat', [fewRooms, rooms], { chat: true }),
    ...[100, 1000, 10_000].map(ofSize),
    ...byRooms('Move', [fewRooms, rooms, mostRooms]),
    ...byRooms('Move over TLS', [fewRooms, rooms], { insecure: true }, tls),
    ...entries('TLS handshake and join', 'join_cpu_us', { insecure: true }, tls),
    ...[1000, 50_000, 500_000].map(staticFile),
  ]);
  const columns = { Operation: 'name', 'CPU µs': (row) => row[row.key] };
  return { title: 'Other work, on the disk backend', rows, text: [table(rows, columns)] };
}
