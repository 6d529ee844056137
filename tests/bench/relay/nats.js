// NATS nodes on loopback, as the store of a cluster.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { get } from '../../e2e/support/http.js';
import { NATS_PROGRAM } from '../../e2e/support/nats.js';
import { freePorts } from '../../e2e/support/ports.js';
import { BIN_DIR, Program } from '../../e2e/support/program.js';
import { sleep } from '../../e2e/support/wait.js';
import { ON_BOTH_CORES } from './machine.js';

const FORMING_MS = 15_000;
const MOST_STARTS = 3;

function configuration(at, routePorts, syncsAlways) {
  const routes = routePorts.map((port) => `nats://127.0.0.1:${port}`);
  const cluster = { name: 'bench', listen: `127.0.0.1:${routePorts[at]}`, routes };
  return {
    server_name: `node-${at}`,
    host: '127.0.0.1',
    port: -1,
    http: '127.0.0.1:-1',
    jetstream: { store_dir: `node-${at}`, ...(syncsAlways && { sync_interval: 'always' }) },
    ...(routes.length > 1 && { cluster }),
  };
}

function startNode(folder, settings) {
  const file = path.join(folder, `${settings.server_name}.conf`);
  fs.writeFileSync(file, JSON.stringify(settings, null, 2));
  const how = { cwd: folder, launcher: ON_BOTH_CORES };
  return { program: new Program(path.relative(BIN_DIR, NATS_PROGRAM), ['--config', file], how) };
}

async function urlOf({ program }) {
  const match = await program.logs(/client connections on (127\.0\.0\.1:\d+)\s/);
  assert.ok(match, `NATS did not start:\n${program.stderr}`);
  return `nats://${match[1]}`;
}

/** Nodes that start together for the first time can leave one out of their group, until a restart. */
async function formGroup(nodes) {
  const groupOf = async ({ program }) => {
    const [, address] = await program.logs(/http monitor on (\S+)\s/);
    return JSON.parse((await get(`http://${address}/jsz`)).body).meta_cluster;
  };
  for (const end = performance.now() + FORMING_MS; performance.now() < end; await sleep(100)) {
    const groups = await Promise.all(nodes.map(groupOf));
    if (groups.some((group) => group?.replicas?.length === nodes.length - 1)) return true;
  }
  return false;
}

/** Gives `work` the running `nodes`, whose data is in `folder`, and a relay's `settings` for them. */
export async function withNats(folder, { nodes: count, syncsAlways }, work) {
  for (let starts = 0; starts < MOST_STARTS; starts++) {
    const ports = await freePorts(count);
    const nodes = ports.map((_, at) => startNode(folder, configuration(at, ports, syncsAlways)));
    try {
      const settings = {
        'storage.backend': 'nats',
        'storage.nats_servers': (await Promise.all(nodes.map(urlOf))).join(),
        'storage.nats_replicas': count,
      };
      if (count === 1 || (await formGroup(nodes))) return await work({ nodes, settings });
    } finally {
      await Promise.all(nodes.map(({ program }) => program.end('SIGINT')));
    }
  }
  throw new Error('the NATS nodes did not form a cluster');
}
