// Runs of the load generator, and medians over them.
import { outputOf } from './machine.js';
import { options } from './options.js';

/** `{ rooms: 4, lazy: true }` becomes `--rooms 4 --lazy`. A list repeats its flag. */
function asArguments(flags) {
  return Object.entries(flags).flatMap(([name, value]) =>
    value === true ? [`--${name}`] : [value].flat().flatMap((each) => [`--${name}`, each]),
  );
}

/** One run of the generator against a running server. `how` is passed to `outputOf`. */
export async function generate(server, workload, flags, how) {
  const args = asArguments({ server: server.url, seconds: options.seconds, ...flags, json: true });
  return JSON.parse(await outputOf('bench-load', [workload, ...args], how));
}

/** Gives `work` a fresh server of this contender's. */
export async function withServer(contender, work) {
  const server = contender.make();
  try {
    await server.start();
    return await work(server);
  } finally {
    await server.dispose();
  }
}

/** The generator's figures, with the server's CPU and memory among them. */
export async function play(server, contender, workload, flags) {
  const { env, bytes = 0 } = (await contender.prepare?.(server, flags)) ?? {};
  const all = { ...contender.flags, ...flags, pid: server.program.pid };
  const figures = await generate(server, workload, all, { env });
  // What the preparation took belongs to the connections too, but the generator has not seen it.
  if ('bytes_per_connection' in figures)
    figures.bytes_per_connection += bytes / figures.connections;
  return figures;
}

/** A case for `alternate`. */
export function trial(contender, workload, flags) {
  const run = () => withServer(contender, (server) => play(server, contender, workload, flags));
  return { name: contender.name, run };
}

export function median(numbers) {
  const sorted = [...numbers].sort((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function medians(runs) {
  const keys = Object.keys(runs[0] ?? {});
  return Object.fromEntries(keys.map((key) => [key, median(runs.map((run) => run[key]))]));
}

/** A case that fails has no figures, but does not cost the others theirs. */
async function attempt(row) {
  try {
    row.runs.push(await row.run());
  } catch (error) {
    console.error(`${row.name} failed: ${error.message}`);
    Object.assign(row, { runs: [], error: error.message });
    process.exitCode = 1;
  }
}

/**
 * Runs the cases in turn, so that a slow minute of the machine's falls on all of them. Gives a row
 * for each: its `name`, its `runs`, and the median of each figure.
 */
export async function alternate(cases, runs = options.runs, only = options.only) {
  const chosen = cases.filter(({ name }) => only.test(name));
  const rows = chosen.map((each) => ({ ...each, runs: [] }));
  for (let run = 0; run < runs; run++) {
    for (const row of rows) if (!row.error) await attempt(row);
  }
  return rows.map((row) => ({ ...row, ...medians(row.runs) }));
}

export async function millisecondsOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
