import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { eventually, within } from './wait.js';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
export const BIN_DIR = path.resolve(process.env.BIN_DIR ?? path.join(ROOT, 'build/release/bin'));
const SANITIZER_REPORT = /(Address|Leak|Thread|UndefinedBehavior)Sanitizer|runtime error:/;

// The developer's own settings must not reach the programs under test.
const BASE_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('HANGAR_')),
);

const running = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** One run of a program from BIN_DIR, or from an absolute path. */
export class Program {
  stdout = '';
  stderr = '';
  /** The exit status, or the name of the signal that ended it; undefined while it runs. */
  status;

  #name;
  #child;
  #ended;

  /** `launcher` is a command that turns into the program, such as `['prlimit', '--nofile=64']`. */
  constructor(name, args, { cwd, env, launcher = [] } = {}) {
    const [command, ...rest] = [...launcher, path.resolve(BIN_DIR, name), ...args];
    const child = spawn(command, rest, { cwd, env: { ...BASE_ENV, ...env } });
    running.add(child);
    child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    child.on('error', (error) => (this.stderr += `${error.message}\n`));
    // Input for a program that has ended is lost, which its output shows.
    child.stdin.on('error', () => {});
    this.#name = name;
    this.#child = child;
    this.#ended = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        running.delete(child);
        this.status = status ?? signal;
        resolve();
      });
    });
  }

  get pid() {
    return this.#child.pid;
  }

  get stdin() {
    return this.#child.stdin;
  }

  /** Waits for standard error to match, and gives the match, or null if the program ends first. */
  async logs(pattern) {
    const settled = () => pattern.test(this.stderr) || this.status !== undefined;
    await eventually(settled, `${this.#name} to log ${pattern}`, 5);
    return this.stderr.match(pattern);
  }

  /** Waits for the end, after sending `signal` if given. A sanitizer's report fails the test. */
  async end(signal) {
    if (signal) this.#child.kill(signal);
    try {
      await within(this.#ended, `${this.#name} to exit`);
    } finally {
      this.#child.kill('SIGKILL');
    }
    assert.ok(!SANITIZER_REPORT.test(this.stderr), `${this.#name} reported:\n${this.stderr}`);
    return this;
  }
}
