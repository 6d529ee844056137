import { describe, it } from 'node:test';
import { Relay } from './relay.js';

// Tests share nothing and mostly wait, for a timeout or for the disk.
const CONCURRENCY = 10;

async function withRelay(context, settings, body) {
  const relay = new Relay(settings);
  const failures = [];
  await body(relay).catch((error) => failures.push(error));
  await relay.dispose().catch((error) => failures.push(error));
  if (failures.length === 0) return;
  context.diagnostic(`the relay's log:\n${relay.log}`);
  // A crash explains whatever the test tripped over, so the later failure is the one to show.
  throw failures.at(-1);
}

/**
 * Declares a group of tests. `define` gets a `test(name, [settings], body)`, whose body runs once
 * for each backend with a relay of its own and node:test's context. The test fails unless that
 * relay then stops cleanly.
 *
 * Options: `backends`; `settings` for every test of the group; `start: false` to leave starting
 * the relay to the test.
 */
export function suite(topic, ...rest) {
  const define = rest.pop();
  const { backends = ['memory', 'disk'], settings: shared, start = true } = rest[0] ?? {};

  function test(name, ...more) {
    const body = more.pop();
    for (const backend of backends) {
      const settings = { 'storage.backend': backend, ...shared, ...more[0] };
      // The disk backend is asked for by saying nothing, which also proves that it is the default.
      if (settings['storage.backend'] === 'disk') delete settings['storage.backend'];
      it(backends.length > 1 ? `${name} (${backend})` : name, (context) =>
        withRelay(context, settings, async (relay) => {
          if (start) await relay.start();
          await body(relay, context);
        }),
      );
    }
  }

  describe(topic, { concurrency: CONCURRENCY }, () => define(test));
}
