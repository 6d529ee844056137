import { once } from 'node:events';
import net from 'node:net';
import WebSocket, { WebSocketServer } from 'ws';
import { Client } from './client.js';

/** One direction of one connection. */
class Flow {
  recorded = [];
  /** How many more bytes get through before the connection ends. */
  budget = Infinity;
  delayMs = 0;

  #to;
  #held;

  constructor(from, to) {
    this.#to = to;
    from.on('data', (bytes) => {
      this.recorded.push(bytes);
      this.#whenFlowing(() => this.#forward(bytes));
    });
    from.on('end', () => this.#whenFlowing(() => to.end()));
    from.on('error', () => this.#whenFlowing(() => to.end()));
  }

  stall() {
    this.#held ??= [];
  }

  release() {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const action of held) action();
  }

  #whenFlowing(action) {
    if (this.#held) this.#held.push(action);
    else if (this.delayMs > 0) setTimeout(action, this.delayMs);
    else action();
  }

  #forward(bytes) {
    if (!this.#to.writable) return;
    if (bytes.length < this.budget) this.#to.write(bytes);
    else this.#to.end(bytes.subarray(0, this.budget));
    this.budget -= bytes.length;
  }
}

/**
 * A bad network between clients and a relay on loopback. A fault strikes the connections that
 * exist at the time; later ones start healthy. A direction is 'toRelay' or 'toClient'.
 */
export class TcpProxy {
  #server;
  #links = [];
  #severed = false;

  static async listen(relayPort) {
    const proxy = new TcpProxy(relayPort);
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  constructor(relayPort) {
    const options = { allowHalfOpen: true, noDelay: true };
    this.#server = net.createServer(options, (client) => {
      const relay = net.connect({ ...options, host: '127.0.0.1', port: relayPort });
      this.#links.push({
        sockets: [client, relay],
        toRelay: new Flow(client, relay),
        toClient: new Flow(relay, client),
      });
      if (this.#severed) this.stall();
    });
  }

  get port() {
    return this.#server.address().port;
  }

  get url() {
    return `ws://127.0.0.1:${this.port}`;
  }

  connect(options) {
    return Client.connect(`${this.url}/ws`, options);
  }

  /** Holds back bytes, and the news that a side has closed, in one direction or in both. */
  stall(direction) {
    for (const flow of this.#flows(direction)) flow.stall();
  }

  /** Makes each direction take this long. */
  delay(ms) {
    for (const flow of this.#flows()) flow.delayMs = ms;
  }

  /** Stalls both directions, of later connections too. */
  sever() {
    this.#severed = true;
    this.stall();
  }

  /** Delivers what was held back. */
  release() {
    this.#severed = false;
    for (const flow of this.#flows()) flow.release();
  }

  /** Ends the connections at once. What was held back is lost. */
  cut() {
    for (const socket of this.#links.flatMap((link) => link.sockets)) socket.destroy();
  }

  /** Ends each connection once this many more bytes have reached its client. */
  cutAfter(bytes) {
    for (const flow of this.#flows('toClient')) flow.budget = bytes;
  }

  /** Every byte written in a direction, delivered or not. Clients mask theirs; the relay does not. */
  recorded(direction) {
    return Buffer.concat(this.#flows(direction).flatMap((flow) => flow.recorded));
  }

  close() {
    this.cut();
    this.#server.close();
  }

  #flows(direction) {
    return this.#links.flatMap((link) =>
      direction ? [link[direction]] : [link.toRelay, link.toClient],
    );
  }
}

/**
 * What a client takes for the relay. Each frame goes through `intercept(frame, direction, link)`,
 * which may change it in place. After `link.mute()`, that frame and the rest of its connection's
 * are lost; after `link.muteAfter()`, only the rest.
 */
export class FrameProxy {
  /** Each upgrade request, and each frame as its sender wrote it, unmasked. */
  recorded = [];

  #server = new WebSocketServer({ host: '127.0.0.1', port: 0 });

  static async listen(relayUrl, intercept = () => {}) {
    const proxy = new FrameProxy();
    proxy.#server.on('connection', (client, request) => {
      proxy.recorded.push([request.url, ...request.rawHeaders].join('\n'));
      proxy.#join(client, new WebSocket(relayUrl, { perMessageDeflate: false }), intercept);
    });
    await once(proxy.#server, 'listening');
    return proxy;
  }

  get url() {
    return `ws://127.0.0.1:${this.#server.address().port}`;
  }

  connect(options) {
    return Client.connect(`${this.url}/ws`, options);
  }

  close() {
    for (const client of this.#server.clients) client.terminate();
    this.#server.close();
  }

  #join(client, relay, intercept) {
    let budget = Infinity;
    const link = { mute: () => (budget = 0), muteAfter: () => (budget = 1) };
    const forward = (from, to, direction) => {
      from.on('message', (bytes) => {
        this.recorded.push(String(bytes));
        const frame = JSON.parse(bytes);
        if (budget > 0) intercept(frame, direction, link);
        if (budget-- <= 0) return;
        const send = () => to.send(JSON.stringify(frame));
        if (to.readyState === WebSocket.CONNECTING) to.once('open', send);
        else send();
      });
      from.on('close', () => to.close());
      from.on('error', () => {});
    };
    forward(client, relay, 'toRelay');
    forward(relay, client, 'toClient');
  }
}
