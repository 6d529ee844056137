import assert from 'node:assert/strict';
import { NatsServer, borrowNats } from './nats.js';
import { TcpProxy } from './proxy.js';
import { Relay } from './relay.js';

let clusters = 0;

/** The settings of a relay that reaches NATS only through these proxies. */
export function through(...proxies) {
  return { 'storage.nats_servers': proxies.map(({ port }) => `nats://127.0.0.1:${port}`) };
}

/** A relay of a cluster. It listens before it has reached NATS, and serves only after. */
class ClusterRelay extends Relay {
  async start(options) {
    await this.listen(options);
    assert.ok(await this.program.logs(/NATS is ready/), 'the relay ended before it was ready');
  }

  listen(options) {
    return super.start(options);
  }
}

/**
 * Relays with one prefix, which stand in for a single Relay: whatever leads to a relay leads to the
 * next in turn, so successive clients of a test never share one.
 */
export class Cluster {
  prefix = `test${++clusters}`;
  relays;
  /** The NATS server, unless the test has named others with `useServers`. */
  nats;

  #settings;
  #turn = 0;
  #owned = [];

  constructor(settings, size) {
    const own = { 'storage.nats_prefix': this.prefix, 'storage.nats_replicas': 1 };
    this.#settings = { ...own, ...settings };
    this.relays = Array.from({ length: size }, () => new ClusterRelay(this.#settings));
  }

  get url() {
    return this.#next().url;
  }

  get log() {
    return this.relays.map((relay, index) => `relay ${index}:\n${relay.log}`).join('');
  }

  /** Starts every relay, on the file's shared NATS server unless the test has chosen another. */
  async start() {
    if (!this.#settings['storage.nats_servers']) await this.useSharedNats();
    // A relay that is still starting when the test fails could not be stopped cleanly.
    throwAny(await Promise.allSettled(this.relays.map((relay) => relay.start())));
  }

  async useSharedNats() {
    this.nats = this.own(await borrowNats()).server;
    this.useServers(this.nats.url);
  }

  /** Starts a server for this test alone, which it may configure and stop. */
  async useOwnNats(config) {
    this.nats = await this.own(new NatsServer(config)).start();
    this.useServers(this.nats.url);
    return this.nats;
  }

  useServers(...urls) {
    this.#settings['storage.nats_servers'] = urls;
  }

  /** A way to a NATS server that the test can break. To the proxy, NATS is the 'relay'. */
  async natsProxy(server = this.nats) {
    const proxy = await TcpProxy.listen(server.port);
    this.own({ dispose: () => proxy.close() });
    return proxy;
  }

  connect(options) {
    return this.#next().connect(options);
  }

  proxy() {
    return this.#next().proxy();
  }

  defer(cleanup) {
    this.relays[0].defer(cleanup);
  }

  /** Disposes of `thing` once the relays have stopped. */
  own(thing) {
    this.#owned.push(thing);
    return thing;
  }

  async dispose() {
    const stopped = await Promise.allSettled(this.relays.map((relay) => relay.dispose()));
    for (const thing of this.#owned.reverse()) await thing.dispose();
    throwAny(stopped);
  }

  #next() {
    return this.relays[this.#turn++ % this.relays.length];
  }
}

function throwAny(outcomes) {
  for (const { status, reason } of outcomes) if (status === 'rejected') throw reason;
}
