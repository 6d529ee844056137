// Ways to talk to a relay below or beside its WebSocket.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually, within } from './wait.js';

export const WITH_METRICS = { 'server.admin_listen': '127.0.0.1:0' };

export async function get(url, options) {
  const request = (url.startsWith('https:') ? https : http).get(url, { agent: false, ...options });
  const [response] = await within(once(request, 'response'), `an answer from ${url}`);
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

export async function statusOf(relay, path, options) {
  return (await get(relay.url.replace('ws', 'http') + path, options)).status;
}

export async function metricsUrl(relay) {
  return (await relay.program.logs(/metrics on (http:\/\/127\.0\.0\.1:\d+\/metrics)/))[1];
}

/** Each sample's value, by its name with any labels: `hangar_refusals_total{code="bad_token"}`. */
export async function metrics(relay) {
  const { status, body } = await get(await metricsUrl(relay));
  assert.equal(status, 200);
  const samples = [...body.matchAll(/^([^#\n].*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}

/** A request for a WebSocket. `extra` is further lines; `replaced` overrides the usual headers. */
export function upgradeRequest(replaced, extra = []) {
  const headers = Object.entries({
    Host: '127.0.0.1',
    Connection: 'Upgrade',
    Upgrade: 'websocket',
    'Sec-WebSocket-Version': 13,
    'Sec-WebSocket-Key': Buffer.alloc(16).toString('base64'),
    ...replaced,
  });
  const lines = headers.map(([name, value]) => `${name}: ${value}`);
  return ['GET /ws HTTP/1.1', ...lines, ...extra, '', ''].join('\r\n');
}

/** A command as a client's text frame, under a mask of zeros. */
export function frameOf(command) {
  const payload = Buffer.from(JSON.stringify(command));
  const { length } = payload;
  const size = length < 126 ? [0x80 | length] : [0x80 | 126, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([0x81, ...size, 0, 0, 0, 0]), payload]);
}

/** A TCP connection that says only what it is told to: it answers no ping, close or hang-up. */
export class RawClient {
  socket;
  /** What has arrived, a character for each byte. */
  heard = '';
  /** Whether the relay has hung up. */
  ended = false;

  static async connect(relay) {
    const client = new RawClient(relay.port);
    relay.defer(() => client.socket.destroy());
    await within(once(client.socket, 'connect'), 'a TCP connection');
    return client;
  }

  static async upgrade(relay, request = upgradeRequest()) {
    const client = await RawClient.connect(relay);
    client.socket.write(request);
    await client.hears('\r\n\r\n');
    assert.match(client.heard, /^HTTP\/1\.1 101 /);
    return client;
  }

  constructor(port) {
    this.socket = net.connect({ host: '127.0.0.1', port, allowHalfOpen: true, noDelay: true });
    this.socket.setEncoding('latin1').on('data', (bytes) => (this.heard += bytes));
    for (const event of ['end', 'error']) this.socket.on(event, () => (this.ended = true));
  }

  send(command) {
    this.socket.write(frameOf(command));
    return this;
  }

  hears(part) {
    return eventually(() => this.heard.includes(part), JSON.stringify(part), 2);
  }

  isHungUpOn() {
    return eventually(() => this.ended, 'the relay to hang up');
  }

  /** Writes one more byte of a header that never ends, ten times a second. */
  trickle() {
    this.socket.write('GET /ws HTTP/1.1\r\nX-Slow: ');
    const timer = setInterval(() => this.socket.write('x'), 100);
    this.socket.on('close', () => clearInterval(timer));
    return this;
  }
}
