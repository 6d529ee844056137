// Relays on NATS beside one relay on its disk. Here every process may use both cores.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { metrics, statusOf } from '../../e2e/support/http.js';
import { processorMs, residentBytes } from '../../e2e/support/system.js';
import { eventually, sleep } from '../../e2e/support/wait.js';
import { hangar } from './hangar.js';
import { ON_BOTH_CORES } from './machine.js';
import { alternate, generate, millisecondsOf } from './measure.js';
import { withNats } from './nats.js';
import { options } from './options.js';
import { atLeast, figure, goalTable, table } from './report.js';

const DISK = { name: 'Disk', nodes: 0 };
const ONE_NODE = { name: '1 node', nodes: 1 };
const THREE_NODES = { name: '3 nodes', nodes: 3 };
/** It has a lower pace, because a pace that it cannot keep would measure a queue. */
const SYNCED = { name: '3 nodes, sync always', nodes: 3, syncsAlways: true, pace: 200 };
/** The stores of a family share one filling, which is made on the first. */
const FAMILIES = [[DISK], [ONE_NODE], [THREE_NODES, SYNCED]];

const USUAL_PACE = 1000;
const WARM_UP_SECONDS = 1;
const ROOMS_PER_BATCH = 2000;
/** For the relay to store that the last players have left. */
const SETTLING_MS = 1000;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function withFolder(work) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cluster-'));
  try {
    return await work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function withStore(folder, store, work) {
  if (store.nodes > 0) return withNats(folder, store, work);
  return work({ nodes: [], settings: { 'storage.path': folder } });
}

function untilReady(relay) {
  const isReady = async () => (await statusOf(relay, '/readyz')) === 200;
  return eventually(isReady, 'readiness', 100).catch(() => {
    throw new Error(`the relay did not get ready:\n${relay.log}`);
  });
}

async function withRelays(count, settings, work) {
  const relays = Array.from({ length: count }, hangar('', settings).make);
  try {
    for (const relay of relays) {
      await relay.start({ launcher: ON_BOTH_CORES });
      await untilReady(relay);
    }
    return await work(relays);
  } finally {
    await Promise.all(relays.map((relay) => relay.dispose()));
  }
}

/** Starts the generator. `counted` settles when `counter` has risen by `rise`, or the run is over. */
async function launch(relays, workload, flags, { counter, rise }) {
  const read = async () => sum((await Promise.all(relays.map(metrics))).map((all) => all[counter]));
  const goal = (await read()) + rise;
  const server = relays.map(({ url }) => url);
  let isOver = false;
  const figures = generate(relays[0], workload, { ...flags, server }, { cores: ON_BOTH_CORES });
  const watch = async () => {
    while (!isOver && (await read()) < goal) await sleep(20);
  };
  return { figures: figures.finally(() => (isOver = true)), counted: watch() };
}

/** The generator gives the CPU of all servers together. This tells how much of it is the relays'. */
async function shareOfRelays(relays, nodes) {
  const spent = () => [relays, nodes].map((servers) => sum(servers.map(processorMs)));
  await sleep(1000 * WARM_UP_SECONDS);
  const before = spent();
  await sleep(900 * options.seconds);
  const used = spent().map((total, at) => total - before[at]);
  return used[0] / sum(used);
}

async function play(relays, nodes, rate) {
  const pid = [...relays, ...nodes].map(({ program }) => program.pid);
  const flags = { rooms: options.rooms, rate, pid, 'warm-up': WARM_UP_SECONDS };
  const firstMove = { counter: 'hangar_messages_total', rise: 1 };
  const run = await launch(relays, 'turns', flags, firstMove);
  const [figures, share] = await Promise.all([
    run.figures,
    run.counted.then(() => shareOfRelays(relays, nodes)),
  ]);
  const total = figures.move_cpu_us;
  return { ...figures, relay_cpu_us: total * share, nats_cpu_us: total * (1 - share) };
}

function measure(folder, store, retained) {
  return withStore(folder, store, ({ nodes, settings }) => {
    const caseOf = (count, rate) => ({
      name: `${store.name}, ${count} ${count > 1 ? 'relays' : 'relay'}`,
      store,
      retained,
      rate,
      run: () => withRelays(count, settings, (relays) => play(relays, nodes, rate)),
    });
    const counts = nodes.length > 0 ? [1, 2] : [1];
    const rates = [0, store.pace ?? USUAL_PACE];
    return alternate(counts.flatMap((count) => rates.map((rate) => caseOf(count, rate))));
  });
}

function bytesIn(folder) {
  const sizeOf = (name) => fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size;
  return sum(fs.readdirSync(folder, { recursive: true }).map((name) => sizeOf(name) ?? 0));
}

/** Gives the milliseconds until the rooms were created, before their guests came. */
async function fillBatch(relays, rooms) {
  const flags = { rooms, seconds: 0, history: 1 };
  const allCreated = { counter: 'hangar_rooms_created_total', rise: rooms };
  const run = await launch(relays, 'idle', flags, allCreated);
  const [createMs] = await Promise.all([millisecondsOf(() => run.counted), run.figures]);
  return createMs;
}

async function fill(folder, relays, nodes) {
  const rooms = options['cluster-rooms'];
  const held = () => [sum(nodes.map(residentBytes)), bytesIn(folder)];
  const before = held();
  let createMs = 0;
  const wholeMs = await millisecondsOf(async () => {
    for (let left = rooms; left > 0; left -= ROOMS_PER_BATCH) {
      createMs += await fillBatch(relays, Math.min(left, ROOMS_PER_BATCH));
    }
  });
  await sleep(SETTLING_MS);
  const copies = rooms * Math.max(nodes.length, 1);
  const [memory, disk] = held().map((bytes, at) => (bytes - before[at]) / copies);
  return {
    creates_per_second: (1000 * rooms) / createMs,
    fill_seconds: wholeMs / 1000,
    room_memory_bytes: nodes.length > 0 ? memory : NaN,
    room_disk_bytes: disk,
  };
}

/** Gives the row of the filling, and then those of the plays. */
async function measureFilled(folder, first, chosen) {
  const run = () =>
    withStore(folder, first, ({ nodes, settings }) =>
      withRelays(1, settings, (relays) => fill(folder, relays, nodes)),
    );
  const rows = await alternate([{ name: first.name, run }], 1, /./);
  if (rows[0].error) return rows;
  for (const store of chosen) {
    rows.push(...(await measure(folder, store, options['cluster-rooms'])));
  }
  return rows;
}

async function measureFamily(family) {
  const isChosen = ({ name }) =>
    ['1 relay', '2 relays'].some((end) => options.only.test(`${name}, ${end}`));
  const chosen = family.filter(isChosen);
  if (chosen.length === 0) return [];
  const rows = [];
  for (const store of chosen)
    rows.push(...(await withFolder((folder) => measure(folder, store, 0))));
  return [...rows, ...(await withFolder((folder) => measureFilled(folder, family[0], chosen)))];
}

function report(rows) {
  const flatOut = rows.filter(({ rate }) => rate === 0);
  const paced = rows.filter(({ rate }) => rate > 0);
  const fillings = rows.filter(({ store }) => !store);
  const setting = {
    Store: 'name',
    'Retained rooms': 'retained',
    'Moves a second': 'moves_per_second',
  };
  const cpu = {
    "Relays' CPU µs": 'relay_cpu_us',
    "NATS's CPU µs": 'nats_cpu_us',
    Together: 'move_cpu_us',
  };
  const delays = { 'Median ms': 'delay_median_ms', '99th percentile ms': 'delay_p99_ms' };
  const filling = {
    Store: 'name',
    'Creates a second': 'creates_per_second',
    'Seconds to fill': 'fill_seconds',
    "Bytes a room in a node's memory": 'room_memory_bytes',
    'On its disk': 'room_disk_bytes',
  };
  const aims = flatOut.filter(({ store }) => store === THREE_NODES);
  const goalOf = (row) =>
    atLeast(`${row.name}, ${figure(row.retained)} retained`, row.moves_per_second, 10_000);
  return [
    'As fast as the moves are answered, with the CPU of one move:',
    table(flatOut, { ...setting, ...cpu }),
    goalTable(aims.map(goalOf), 'Moves a second'),
    'At a set pace, with the delay of a move:',
    table(paced, { ...setting, ...delays, ...cpu }),
    'Filling the store through one relay, with rooms of two players and two moves:',
    table(fillings, filling),
  ];
}

export async function cluster() {
  const rows = [];
  for (const family of FAMILIES) rows.push(...(await measureFamily(family)));
  return { title: `${figure(options.rooms)} rooms in a cluster`, rows, text: report(rows) };
}
