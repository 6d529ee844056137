import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Cluster } from './cluster.js';
import { Relay } from './relay.js';

// Tests share nothing and mostly wait, for a timeout or for the disk.
const CONCURRENCY = 10;

const ALL_BACKENDS = ['memory', 'disk', 'nats'];
/** For the suites that name none. `BACKENDS=disk,nats` leaves out the third. */
const BACKENDS = process.env.BACKENDS ? process.env.BACKENDS.split(',') : ALL_BACKENDS;
for (const backend of BACKENDS) assert.ok(ALL_BACKENDS.includes(backend), `no backend ${backend}`);

async function runOn(subject, context, body) {
  const failures = [];
  await body().catch((error) => failures.push(error));
  await subject.dispose().catch((error) => failures.push(error));
  if (failures.length === 0) return;
  context.diagnostic(`the relay's log:\n${subject.log}`);
  // A crash explains whatever the test tripped over, so the later failure is the one to show.
  throw failures.at(-1);
}

/**
 * Declares a group of tests. `define` gets a `test(name, [settings], body)`, whose body runs once
 * for each backend with a relay of its own and node:test's context. The test fails unless that
 * relay then stops cleanly. On NATS, a Cluster of three stands in for the relay.
 *
 * Options: `backends`; `settings` for every test of the group; `start: false` to leave starting
 * the relay to the test; `oneRelay: true` for what each relay of a cluster does by itself, so that
 * on NATS too the body gets a single relay.
 */
export function suite(topic, ...rest) {
  const define = rest.pop();
  const { backends = BACKENDS, settings: shared, start = true, oneRelay = false } = rest[0] ?? {};

  function test(name, ...more) {
    const body = more.pop();
    for (const backend of backends) {
      const settings = { 'storage.backend': backend, ...shared, ...more[0] };
      // The disk backend is asked for by saying nothing, which also proves that it is the default.
      if (settings['storage.backend'] === 'disk') delete settings['storage.backend'];
      it(backends.length > 1 ? `${name} (${backend})` : name, (context) => {
        const onNats = backend === 'nats';
        const subject = onNats ? new Cluster(settings, oneRelay ? 1 : 3) : new Relay(settings);
        return runOn(subject, context, async () => {
          if (start) await subject.start();
          await body(onNats && oneRelay ? subject.relays[0] : subject, context);
        });
      });
    }
  }

  describe(topic, { concurrency: CONCURRENCY }, () => define(test));
}
