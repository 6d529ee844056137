import { once } from 'node:events';
import net from 'node:net';
import { Client } from './client.js';
import { statusOf } from './http.js';
import { eventually } from './wait.js';

const CHECK_INTERVAL_MS = 250;

/** A plain TCP load balancer: each connection goes to the next relay that last passed /readyz. */
export class Balancer {
  #relays;
  #ready;
  #turn = 0;
  #sockets = new Set();
  #server = net.createServer({ noDelay: true }, (client) => this.#forward(client));
  #timer;

  static async listen(relays) {
    const balancer = new Balancer(relays);
    await once(balancer.#server.listen(0, '127.0.0.1'), 'listening');
    return balancer;
  }

  constructor(relays) {
    this.#relays = relays;
    this.#ready = new Set(relays);
    this.#timer = setInterval(() => this.#checkAll(), CHECK_INTERVAL_MS);
  }

  get port() {
    return this.#server.address().port;
  }

  connect() {
    return Client.connect(`ws://127.0.0.1:${this.port}/ws`);
  }

  /** Waits until every relay passes /readyz. */
  hasAll() {
    const passed = async () => {
      await this.#checkAll();
      return this.#ready.size === this.#relays.length;
    };
    return eventually(passed, 'every relay to be ready', 100);
  }

  close() {
    clearInterval(this.#timer);
    for (const socket of this.#sockets) socket.destroy();
    this.#server.close();
  }

  #checkAll() {
    return Promise.all(this.#relays.map((relay) => this.#check(relay)));
  }

  async #check(relay) {
    // The port of a relay that is down may be another test's by now.
    const status = relay.program && (await statusOf(relay, '/readyz').catch(() => undefined));
    if (status === 200) this.#ready.add(relay);
    else this.#ready.delete(relay);
  }

  #forward(client) {
    const ready = this.#relays.filter((relay) => this.#ready.has(relay));
    if (ready.length === 0) return client.destroy();
    const { port } = ready[this.#turn++ % ready.length];
    const relay = net.connect({ host: '127.0.0.1', port, noDelay: true });
    this.#pipe(client, relay);
    this.#pipe(relay, client);
  }

  #pipe(from, to) {
    this.#sockets.add(from);
    from.on('error', () => to.destroy()).on('close', () => this.#sockets.delete(from));
    from.pipe(to);
  }
}
