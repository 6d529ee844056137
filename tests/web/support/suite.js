import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { ROOT } from '../../e2e/support/program.js';
import { Relay } from '../../e2e/support/relay.js';
import { Devices, launch } from './browser.js';

export const WEB_ROOT = path.resolve(
  process.env.WEB_ROOT ?? path.join(ROOT, 'build/release/share/hangar/web'),
);

/** The address of the web client on a relay or a proxy. */
export function siteOf(via) {
  return `${via.url.replace(/^ws/, 'http')}/`;
}

async function run(browser, context, { settings, start = true }, body) {
  const relay = new Relay({ 'server.web_root': WEB_ROOT, ...settings });
  const devices = new Devices(browser);
  const open = (address = '', options = {}) =>
    devices.open(new URL(address, siteOf(relay)).href, options);
  try {
    if (start) await relay.start();
    await body({ relay, open });
    assert.deepEqual(devices.faults, []);
  } catch (error) {
    const evidence = [...devices.faults, ...(await devices.screens()), relay.log];
    context.diagnostic(evidence.join('\n'));
    throw error;
  } finally {
    await devices.close();
    await relay.dispose();
  }
}

/**
 * Declares a group of tests that share a browser. `define` gets a `test(name, [options], body)`,
 * whose body gets a `relay` of its own, and an `open(address, options)` that gives a page on a new
 * device. A test also fails on any of the faults that `Devices` watches for.
 *
 * Options: the relay's `settings`; `start: false` to leave starting it to the test.
 */
export function suite(topic, define) {
  describe(topic, { concurrency: 2 }, () => {
    let launching;
    before(() => (launching = launch()));
    after(async () => (await launching).close());
    define((name, ...rest) => {
      const body = rest.pop();
      it(name, async (context) => run(await launching, context, rest[0] ?? {}, body));
    });
  });
}
