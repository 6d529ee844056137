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

/** The environment variable that overrides a key such as `rooms.log_size`. */
export function variableFor(key) {
  return `HANGAR_${key.replace('.', '_').toUpperCase()}`;
}

/** A relay with a temporary folder of its own, which outlives its restarts. */
export class Relay {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'hangar-e2e-'));
  port = 0;

  #settings;
  #runs = [];
  #current;
  #cleanups = [];

  /** `settings` maps keys such as `rooms.log_size` to values, and is passed in the environment. */
  constructor(settings) {
    this.#settings = settings;
  }

  get url() {
    return `ws://127.0.0.1:${this.port}`;
  }

  /** What every run so far wrote to standard error. */
  get log() {
    return this.#runs.map((run) => run.stderr).join('');
  }

  /** Starts the relay, on its former port if it had one. `settings` hold for this run only. */
  async start({ args = [], settings } = {}) {
    const listen = { 'server.listen': `127.0.0.1:${this.port}` };
    const attempt = async () => {
      const run = (this.#current = this.#spawn(args, { ...listen, ...settings }));
      const match = await run.logs(/listening on ws:\/\/127\.0\.0\.1:(\d+)\D/);
      if (match) return Number(match[1]);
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

  #spawn(args, settings) {
    const all = Object.entries({ ...TEST_SETTINGS, ...this.#settings, ...settings });
    const env = Object.fromEntries(all.map(([key, value]) => [variableFor(key), String(value)]));
    const run = new Program('hangar-server', args, { cwd: this.folder, env });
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
