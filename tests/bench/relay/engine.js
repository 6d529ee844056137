// The engine's calls through `hangar engine` and WebAssembly, JSON included, and then from C++.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { range } from '../../e2e/support/engine.js';
import { BIN_DIR } from '../../e2e/support/program.js';
import { outputOf } from './machine.js';
import { alternate } from './measure.js';
import { figure, table } from './report.js';

const LEVELS = ['easy', 'medium', 'hard', 'expert'];
const BATCH_MICROSECONDS = 100_000;

function microseconds(work) {
  const began = performance.now();
  work();
  return 1000 * (performance.now() - began);
}

/** Each request is a name for its size, the call, and the call's fields. */
function planesRequests(sdk) {
  const { fleet } = sdk.call('planes.random_fleet', { seed: 1 });
  const scattered = range(100)
    .map((at) => sdk.call('planes.answer', { fleet, cell: (37 * at) % 100 }))
    .filter(({ answer }) => answer !== 'down');
  const positions = [3, 30].map((count) => scattered.slice(0, count));
  const moveBy = (level) => (shots) => [
    `${level}, ${shots.length} shots`,
    'planes.next_shot',
    { level, shots, seed: 1 },
  ];
  return [
    ['', 'planes.check_fleet', { fleet }],
    ['', 'planes.random_fleet', { seed: 1 }],
    ...positions.map((shots) => [`${shots.length} shots`, 'planes.odds', { shots }]),
    ...LEVELS.flatMap((level) => positions.map(moveBy(level))),
  ];
}

function otherRequests(sdk) {
  const { board } = sdk.call('lights.new', { level: 'hard', seed: 1 });
  return [
    ...['easy', 'hard'].map((level) => [level, 'lights.new', { level, seed: 1 }]),
    ['', 'lights.solve', { board }],
    ['99 balls', 'bingo.order', { balls: 99, seed: 1 }],
    ...[75, 90].map((balls) => [`${balls} balls`, 'bingo.card', { balls, seed: 1 }]),
    ...[30, 300].map((tickets) => [
      `${tickets} tickets`,
      'bingo.expected_calls',
      { balls: 90, numbers: 15, tickets },
    ]),
  ];
}

function inWebAssembly(work) {
  let count = 0;
  let total = 0;
  for (; total < BATCH_MICROSECONDS; count++) total += microseconds(work);
  return { count, each: total / count };
}

/** A run of one request is subtracted, for the start of the program and its tables. */
function inProgram(request, count) {
  const run = (lines) => {
    const how = { input: `${JSON.stringify(request)}\n`.repeat(lines), maxBuffer: Infinity };
    return microseconds(() => execFileSync(path.join(BIN_DIR, 'hangar'), ['engine'], how));
  };
  return (run(count + 1) - run(1)) / count;
}

function timeCall(sdk, [size, call, fields]) {
  const run = () => {
    sdk.call(call, fields);
    const { count, each } = inWebAssembly(() => sdk.call(call, fields));
    return { wasm_us: each, program_us: inProgram({ call, ...fields }, 2 * count) };
  };
  return { name: size ? `${call}, ${size}` : call, run };
}

/** Every position of games by the easy bot and by the expert, so both off its book and on it. */
function* playedPositions(sdk) {
  for (let seed = 0; seed < 150; seed++) {
    const { fleet } = sdk.call('planes.random_fleet', { seed });
    const level = seed % 3 === 0 ? 'expert' : 'easy';
    for (let shots = []; shots.filter(({ answer }) => answer === 'down').length < 3;) {
      yield shots;
      const { cell } = sdk.call('planes.next_shot', { level, shots, seed: 0 });
      shots = [...shots, sdk.call('planes.answer', { fleet, cell })];
    }
  }
}

function worstCases(sdk) {
  const positions = [...playedPositions(sdk)];
  // The least of three, since whatever else the machine does can only add to a time.
  const least = (work) => Math.min(...range(3).map(() => microseconds(work)));
  const worst = (name, call, fields) => {
    const timeOf = (shots) => least(() => sdk.call(call, { ...fields, shots }));
    const run = () => ({ wasm_us: Math.max(...positions.map(timeOf)) });
    return { name: `${name}, worst of ${figure(positions.length)} positions`, run };
  };
  const moveBy = (level) =>
    worst(`planes.next_shot, ${level}`, 'planes.next_shot', { level, seed: 0 });
  return [worst('planes.odds', 'planes.odds'), moveBy('hard'), moveBy('expert')];
}

export async function engine() {
  // Imported late, since no other group needs the SDK to be built.
  const sdk = await (await import('../../../build/sdk/node.js')).load();
  const requests = [...planesRequests(sdk), ...otherRequests(sdk)];
  const rows = [
    ...(await alternate(requests.map((request) => timeCall(sdk, request)))),
    ...(await alternate(worstCases(sdk), 1)),
  ];
  const columns = { Call: 'name', '`hangar engine` µs': 'program_us', 'WebAssembly µs': 'wasm_us' };
  const native = await outputOf('bench-engine', []);
  const text = [table(rows, columns), 'From C++:', ['```', native.trim(), '```'].join('\n')];
  return { title: 'Engine calls', rows, native, text };
}
