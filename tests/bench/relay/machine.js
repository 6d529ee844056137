// Where the benchmark's programs run, and where they write.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { BIN_DIR, ROOT } from '../../e2e/support/program.js';

export const ON_SERVER_CORE = ['taskset', '--cpu-list', '0'];
export const ON_CLIENT_CORE = ['taskset', '--cpu-list', '1'];
export const ON_BOTH_CORES = ['taskset', '--cpu-list', '0,1'];
export const OUTPUT = path.join(ROOT, 'build/bench');

const LONGEST_RUN_MS = 30 * 60_000;
const running = new Set();

/** Moves this process off the server's core, and its temporary files onto a real disk. */
export function settleIn() {
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', '1', String(process.pid)]);
  fs.mkdirSync(OUTPUT, { recursive: true });
  const scratch = (process.env.TMPDIR = fs.mkdtempSync(path.join(OUTPUT, 'run-')));
  process.on('exit', () => {
    for (const child of running) child.kill('SIGKILL');
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
}

/** Runs a program from BIN_DIR to its end, and gives what it printed. */
export async function outputOf(name, args, { cores = ON_CLIENT_CORE, env, onLog } = {}) {
  const [command, ...rest] = [...cores, path.join(BIN_DIR, name), ...args.map(String)];
  const ended = promisify(execFile)(command, rest, {
    env: { ...process.env, ...env },
    timeout: LONGEST_RUN_MS,
  });
  running.add(ended.child);
  if (onLog) ended.child.stderr.on('data', onLog);
  return (await ended.finally(() => running.delete(ended.child))).stdout;
}
