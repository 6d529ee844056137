// The groups with many connections.
import { DISK, hangar } from './hangar.js';
import { alternate, generate, millisecondsOf, trial, withServer } from './measure.js';
import { options } from './options.js';
import { PEERS } from './peers.js';
import { atMost, figure, goalTable, table } from './report.js';

const rooms = Math.ceil(options.connections / 2);
/** Time for a server to put away what it no longer needs. */
const IDLE_SECONDS = 10;

function afterOneMessage(bytes) {
  const name = `Hangar, disk, after ${figure(bytes)} bytes from each`;
  return hangar(name, { 'limits.max_data_bytes': bytes }, { history: 1, bytes });
}

export async function idle() {
  const contenders = [DISK, afterOneMessage(2048), afterOneMessage(10_000), ...PEERS];
  const cases = contenders.map((contender) =>
    trial(contender, 'idle', { rooms, seconds: IDLE_SECONDS }),
  );
  const rows = await alternate(cases, 1);
  const columns = {
    Server: 'name',
    'Bytes a connection': 'bytes_per_connection',
    'Resident MB': 'resident_mb',
  };
  const goals = rows
    .filter(({ name }) => name.startsWith('Hangar'))
    .map((row) => atMost(row.name, row.bytes_per_connection, 4096));
  const title = `${figure(2 * rooms)} idle connections, in rooms of two`;
  return { title, rows, text: [table(rows, columns), goalTable(goals, 'Bytes a connection')] };
}

async function crashAndResume(relay) {
  let onLog;
  const waiting = new Promise((resolve) => (onLog = (text) => /waiting/.test(text) && resolve()));
  const flags = { rooms, history: 20, 'await-restart': true };
  const resumed = generate(relay, 'resume', flags, { onLog });
  await Promise.race([waiting, resumed]);
  await relay.kill();
  // The whole ends when the generator does, so it errs high by the time to close the sockets.
  const [startMs, wholeMs] = await Promise.all([
    millisecondsOf(() => relay.start()),
    millisecondsOf(() => resumed),
  ]);
  return { ...(await resumed), start_seconds: startMs / 1000, total_seconds: wholeMs / 1000 };
}

export async function restart() {
  const rows = await alternate([{ name: DISK.name, run: () => withServer(DISK, crashAndResume) }]);
  const columns = {
    Server: 'name',
    'Seconds until it listens': 'start_seconds',
    'Seconds of resuming': 'resume_seconds',
  };
  const goal = atMost('Seconds from the start until all are back', rows[0]?.total_seconds, 5);
  const title = `${figure(2 * rooms)} clients resume after SIGKILL, and each replays 20 moves`;
  return { title, rows, text: [table(rows, columns), goalTable([goal])] };
}
