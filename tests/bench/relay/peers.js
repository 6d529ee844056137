// The servers in ../peers as contenders.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { RawClient } from '../../e2e/support/http.js';
import { BIN_DIR, Program, ROOT } from '../../e2e/support/program.js';
import { residentBytes } from '../../e2e/support/system.js';
import { ON_SERVER_CORE } from './machine.js';
import { NATS_PROGRAM } from '../../e2e/support/nats.js';

const inPeers = (name) => path.join(ROOT, 'tests/bench/peers', name);
const BUN_PROGRAM = inPeers('node_modules/.bin/bun');

/** As much of a Relay as the benchmark needs. */
class Peer {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'peer-'));
  program;
  url;

  constructor(file, args) {
    const env = { NODE_ENV: 'production' };
    const how = { cwd: this.folder, env, launcher: ON_SERVER_CORE };
    this.program = new Program(path.relative(BIN_DIR, file), args, how);
  }

  async start() {
    const match = await this.program.logs(/ on (ws:\/\/127\.0\.0\.1:\d+)\s/);
    assert.ok(match, `it did not start:\n${this.program.stderr}`);
    this.url = match[1];
  }

  async dispose() {
    await this.program.end('SIGKILL');
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

function onBun(...args) {
  return () => new Peer(BUN_PROGRAM, [inPeers('bun.js'), ...args]);
}

function onNode(script) {
  return () => {
    const advice = `the peers need Node.js 22 or newer, and this is ${process.version}`;
    assert.ok(parseInt(process.versions.node) >= 22, advice);
    return new Peer(process.execPath, [inPeers(script)]);
  };
}

async function matchmake(server, route, fields) {
  const response = await fetch(`${server.url.replace('ws', 'http')}/matchmake/${route}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(fields),
  });
  assert.ok(response.ok, `Colyseus answered ${route} with ${response.status}`);
  return response.json();
}

async function reserveSeats(server, { rooms, seats = 2 }) {
  const before = residentBytes(server);
  const reserved = [];
  for (let room = 0; room < rooms; room++) {
    const host = await matchmake(server, 'create/relay', { seats });
    reserved.push(host);
    for (let seat = 1; seat < seats; seat++) {
      reserved.push(await matchmake(server, `joinById/${host.roomId}`, {}));
    }
  }
  const targetOf = (seat) => `/${seat.processId}/${seat.roomId}?sessionId=${seat.sessionId}\n`;
  const file = path.join(server.folder, 'targets');
  fs.writeFileSync(file, reserved.map(targetOf).join(''));
  return { env: { COLYSEUS_TARGETS: file }, bytes: residentBytes(server) - before };
}

async function createStream(server) {
  const [, port] = await server.program.logs(/client connections on 127\.0\.0\.1:(\d+)\s/);
  const stream = fs.readFileSync(inPeers('nats-stream.json'), 'utf8');
  const request = `PUB $JS.API.STREAM.CREATE.MOVES answer ${stream.length}\r\n${stream}`;
  const client = new RawClient(Number(port));
  client.socket.write(`CONNECT {"verbose":false}\r\nSUB answer 1\r\n${request}\r\n`);
  await client.hears('stream_create_response').finally(() => client.socket.destroy());
  assert.doesNotMatch(client.heard, /"error"/);
}

export const BUN = { name: 'Bun', make: onBun() };
export const BUN_NO_ECHO = {
  name: 'Bun, no echo',
  make: onBun('--no-echo'),
  flags: { 'no-echo': true },
};
export const WS = { name: 'Node ws', make: onNode('ws.js') };
export const SOCKET_IO = {
  name: 'Socket.IO',
  make: onNode('socket-io.js'),
  flags: { dialect: 'socket.io' },
};
export const COLYSEUS = {
  name: 'Colyseus',
  make: onNode('colyseus.js'),
  flags: { dialect: 'colyseus' },
  prepare: reserveSeats,
};
export const JETSTREAM = {
  name: 'NATS JetStream',
  make: () => new Peer(NATS_PROGRAM, ['--config', inPeers('nats.conf')]),
  flags: { dialect: 'jetstream' },
  prepare: createStream,
};
export const PEERS = [BUN, WS, SOCKET_IO, COLYSEUS, JETSTREAM];

export function versions() {
  const { dependencies } = JSON.parse(fs.readFileSync(inPeers('package.json')));
  const reportedBy = (file) =>
    spawnSync(file, ['--version']).stdout?.toString().match(/\d\S*/)?.[0];
  return {
    hangar: reportedBy(path.join(BIN_DIR, 'hangar-server')),
    node: process.versions.node,
    ...dependencies,
    'nats-server': reportedBy(NATS_PROGRAM),
  };
}
