import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Client } from './client.js';
import { Program } from './program.js';
import { FrameProxy, TcpProxy } from './proxy.js';
import { eventually } from './wait.js';

const TEST_SETTINGS = {
  'server.listen': '127.0.0.1:0',
  'server.admin_listen': '',
  'limits.messages_per_second': 0,
};

/** Settings that put back the limit which tests otherwise run without. */
export const DEFAULT_LIMITS = { 'limits.messages_per_second': undefined };

/** The environment variable that overrides a key such as `rooms.log_size`. */
export function variableFor(key) {
  return `HANGAR_${key.replace('.', '_').toUpperCase()}`;
}

/** A relay with a temporary folder of its own, which outlives its restarts. */
export class Relay {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'hangar-e2e-'));
  port = 0;

  #scheme = 'ws';
  #settings;
  #runs = [];
  #current;
  #cleanups = [];

  /**
   * `settings` maps keys such as `rooms.log_size` to values, and is passed in the environment.
   * A key whose value is undefined is left out.
   */
  constructor(settings) {
    this.#settings = settings;
  }

  get url() {
    return `${this.#scheme}://127.0.0.1:${this.port}`;
  }

  /** The current run. */
  get program() {
    return this.#current;
  }

  /** What every run so far wrote to standard error. */
  get log() {
    return this.#runs.map((run) => run.stderr).join('');
  }

  /** Starts the relay, on its former port if it had one. `settings` hold for this run only. */
  async start({ args = [], settings, launcher } = {}) {
    const listen = { 'server.listen': `127.0.0.1:${this.port}` };
    const attempt = async () => {
      const run = (this.#current = this.#spawn(args, { ...listen, ...settings }, launcher));
      const match = await run.logs(/listening on (wss?):\/\/127\.0\.0\.1:(\d+)\D/);
      if (match) {
        this.#scheme = match[1];
        return Number(match[2]);
      }
      this.#current = undefined;
      // While the relay was down, the system may have lent its port to another test.
      assert.ok(/in use/.test(run.stderr), `the relay did not start:\n${run.stderr}`);
      return undefined;
    };
    this.port = await eventually(attempt, 'the port to be free', 250);
  }

  /** Runs the relay's program to its end, for flags and settings that do not start a relay. */
  run({ args = [], settings } = {}) {
    return this.#spawn(args, settings).end();
  }

  stop() {
    return this.#end('SIGTERM', 0);
  }

  kill() {
    return this.#end('SIGKILL', 'SIGKILL');
  }

  /** Kills the relay without warning and starts it again. */
  async restart(options) {
    await this.kill();
    await this.start(options);
  }

  async connect(options) {
    const client = await Client.connect(`${this.url}/ws`, options);
    this.#cleanups.push(() => client.drop());
    return client;
  }

  /** A way to this relay with these options of `ws`, such as `localAddress` or `headers`. */
  via(options) {
    return { connect: () => this.connect(options) };
  }

  /** Sends SIGHUP, and gives what was logged from then until `verdict`. */
  async reload(verdict = /reloaded/) {
    const before = this.log.length;
    process.kill(this.#current.pid, 'SIGHUP');
    await eventually(() => verdict.test(this.log.slice(before)), `the relay to log ${verdict}`);
    return this.log.slice(before);
  }

  /** A way to this relay that the test can break. */
  async proxy() {
    const proxy = await TcpProxy.listen(this.port);
    this.#cleanups.push(() => proxy.close());
    return proxy;
  }

  /** A way to this relay on which the test sees every frame, and may change it. */
  async frameProxy(intercept) {
    const proxy = await FrameProxy.listen(`${this.url}/ws`, intercept);
    this.#cleanups.push(() => proxy.close());
    return proxy;
  }

  /** Runs `cleanup` when the test is over. If it rejects, the test fails. */
  defer(cleanup) {
    this.#cleanups.push(cleanup);
  }

  /** The path of something in the relay's working folder. */
  path(...names) {
    return path.join(this.folder, ...names);
  }

  /** Writes a file into the relay's working folder. */
  writeFile(name, content) {
    fs.writeFileSync(path.join(this.folder, name), content);
  }

  /** The bytes of every file under the working folder, end to end. */
  storedBytes() {
    const names = fs.readdirSync(this.folder, { recursive: true });
    const paths = names.map((name) => path.join(this.folder, name));
    const files = paths.filter((file) => fs.statSync(file).isFile());
    return Buffer.concat(files.map((file) => fs.readFileSync(file)));
  }

  /** Ends everything that was started through this object. Rejects on an unclean exit. */
  async dispose() {
    const cleaned = await Promise.allSettled(this.#cleanups.map((cleanup) => cleanup()));
    try {
      if (this.#current) await this.stop();
    } finally {
      fs.rmSync(this.folder, { recursive: true, force: true });
    }
    for (const { status, reason } of cleaned) if (status === 'rejected') throw reason;
  }

  #spawn(args, settings, launcher) {
    const all = Object.entries({ ...TEST_SETTINGS, ...this.#settings, ...settings });
    const set = all.filter(([, value]) => value !== undefined);
    const env = Object.fromEntries(set.map(([key, value]) => [variableFor(key), String(value)]));
    const run = new Program('hangar-server', args, { cwd: this.folder, env, launcher });
    this.#runs.push(run);
    return run;
  }

  async #end(signal, expected) {
    const run = this.#current;
    this.#current = undefined;
    await run.end(signal);
    assert.equal(run.status, expected, `the relay ended with ${run.status} on ${signal}`);
  }
}
