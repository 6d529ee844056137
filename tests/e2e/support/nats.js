// Real NATS servers on loopback.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { get } from './http.js';
import { freePorts } from './ports.js';
import { Program, ROOT } from './program.js';
import { eventually, sleep } from './wait.js';

export const NATS_PROGRAM = path.join(ROOT, 'build/nats/nats-server');
const ANY_PORT = -1;
/** Longer than an election. */
const CATCHING_UP_MS = 12_000;

/** A server with JetStream, whose folder and ports outlive its restarts. */
export class NatsServer {
  port = ANY_PORT;

  #monitorPort = ANY_PORT;
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), 'hangar-nats-'));
  #config;
  #program;

  /** `config` adds to the server's configuration file, or overrides it. */
  constructor(config) {
    this.#config = config;
  }

  get url() {
    return `nats://127.0.0.1:${this.port}`;
  }

  get name() {
    return path.basename(this.#folder);
  }

  async start() {
    assert.ok(fs.existsSync(NATS_PROGRAM), `${NATS_PROGRAM} is missing. scripts/test fetches it`);
    await eventually(() => this.#attempt(), 'the ports of NATS to be free', 250);
    return this;
  }

  stop() {
    return this.#program?.end('SIGTERM');
  }

  kill() {
    return this.#program?.end('SIGKILL');
  }

  /** A page of the monitoring port, such as `/connz`. */
  async monitor(page) {
    return JSON.parse((await get(`http://127.0.0.1:${this.#monitorPort}${page}`)).body);
  }

  /** Whether the server soon has a leader, and has caught up with every stream. */
  async becomesHealthy() {
    for (
      const end = performance.now() + CATCHING_UP_MS;
      performance.now() < end;
      await sleep(100)
    ) {
      if ((await this.monitor('/healthz')).status === 'ok') return true;
    }
    return false;
  }

  /** After a restart, NATS 2.10.27 now and then never catches up, until it is restarted again. */
  async recover() {
    if (await this.becomesHealthy()) return;
    await this.stop();
    await this.start();
    assert.ok(await this.becomesHealthy(), `NATS does not catch up:\n${this.#program.stderr}`);
  }

  async dispose() {
    await this.kill();
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }

  async #attempt() {
    const config = {
      server_name: this.name,
      listen: `127.0.0.1:${this.port}`,
      http: `127.0.0.1:${this.#monitorPort}`,
      max_payload: 64 * 2 ** 20,
      jetstream: { store_dir: this.#folder },
      ...this.#config,
    };
    const file = path.join(this.#folder, 'nats.conf');
    fs.writeFileSync(file, JSON.stringify(config, null, 2));
    const run = (this.#program = new Program(NATS_PROGRAM, ['--config', file]));
    if (!(await run.logs(config.cluster ? /Listening for route/ : /Server is ready/))) {
      // While the server was down, the system may have lent a port of its to another test.
      assert.ok(/in use/.test(run.stderr), `NATS did not start:\n${run.stderr}`);
      return false;
    }
    this.port = Number((await run.logs(/client connections on 127\.0\.0\.1:(\d+)\D/))[1]);
    this.#monitorPort = Number((await run.logs(/http monitor on 127\.0\.0\.1:(\d+)\D/))[1]);
    return true;
  }
}

let shared;
let borrowers = 0;

/** The server that a file's tests share. It ends when the last of them has disposed of its loan. */
export async function borrowNats() {
  borrowers++;
  const server = await (shared ??= new NatsServer().start());
  const dispose = async () => {
    if (--borrowers > 0) return;
    shared = undefined;
    await server.dispose();
  };
  return { server, dispose };
}

async function natsNodes(count) {
  const addresses = (await freePorts(count)).map((port) => `127.0.0.1:${port}`);
  const routes = addresses.map((address) => `nats://${address}`);
  return addresses.map((listen) => new NatsServer({ cluster: { name: 'test', listen, routes } }));
}

/** Starts servers that form one NATS cluster, and has `owner` dispose of them. */
export function startNatsNodes(owner, count) {
  const attempt = async () => {
    const nodes = (await natsNodes(count)).map((node) => owner.own(node));
    for (const node of nodes) await node.start();
    const healthy = await Promise.all(nodes.map((node) => node.becomesHealthy()));
    // Fresh nodes of NATS 2.10.27 now and then leave one of them out of their group for good.
    const { meta_cluster: group } = await nodes[0].monitor('/jsz');
    if (healthy.every(Boolean) && group.cluster_size === count) return nodes;
    for (const node of nodes) await node.kill();
    return undefined;
  };
  return eventually(attempt, 'NATS to form a whole cluster');
}
