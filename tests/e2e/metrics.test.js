import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { isDeepStrictEqual } from 'node:util';
import { WITH_METRICS, get, metrics, metricsUrl, statusOf } from './support/http.js';
import { Client } from './support/client.js';
import {
  ask,
  assertFields,
  create,
  eventually,
  fill,
  gather,
  resume,
  suite,
  wrongCode,
} from './support/index.js';

/** Waits for these samples, since the store reports on itself a moment after it has acted. */
async function expectMetrics(relay, expected) {
  let actual;
  const reached = async () => {
    actual = await metrics(relay);
    return isDeepStrictEqual(actual, { ...actual, ...expected });
  };
  // Running out of time fails below too, where the difference is shown.
  await eventually(reached, 'the metrics').catch(() => {});
  assertFields(actual, expected);
}

suite('/metrics', { oneRelay: true, settings: WITH_METRICS }, (test) => {
  test('is clean under promtool, and all its names begin with hangar_', async (relay) => {
    await fill(await create(relay), 3);
    const { headers, body } = await get(await metricsUrl(relay));
    assert.match(headers['content-type'], /^text\/plain; version=0\.0\.4/);
    const check = spawnSync('promtool', ['check', 'metrics'], { input: body, encoding: 'utf8' });
    assert.ifError(check.error);
    assertFields(check, { status: 0, stdout: '', stderr: '' });
    for (const name of Object.keys(await metrics(relay))) assert.match(name, /^hangar_/);
  });

  test('follows connections, rooms, codes and messages', async (relay) => {
    const empty = { hangar_connections: 0, hangar_rooms: 0, hangar_free_codes: 90_000 };
    await expectMetrics(relay, { ...empty, hangar_messages_total: 0 });
    const before = await metrics(relay);
    const [host] = await gather(relay, 2);
    await fill(host, 20, () => 'x'.repeat(2000));
    host.send({ op: 'send', id: 20, data: 'a repeat' });
    await host.expectNothing();
    await expectMetrics(relay, {
      hangar_connections: 2,
      hangar_rooms: 1,
      hangar_rooms_in_memory: 1,
      hangar_free_codes: 89_999,
      hangar_messages_total: 20,
    });
    const grown = async () =>
      (await metrics(relay)).hangar_store_bytes > before.hangar_store_bytes + 30_000;
    await eventually(grown, 'the size of the store to grow');

    host.send({ op: 'close' });
    await expectMetrics(relay, { ...empty, hangar_rooms_in_memory: 0, hangar_messages_total: 20 });
  });

  test('counts refusals by code, from 0', async (relay) => {
    const [host, guest] = await gather(relay, 2);
    for (const index of [0, 1]) await ask(relay, { op: 'join', code: wrongCode(host, index) });
    await ask(relay, { op: 'join', code: host.welcome.code });
    await guest.expectRefusal({ op: 'close' }, 'not_host');
    await expectMetrics(relay, {
      'hangar_refusals_total{code="room_not_found"}': 2,
      'hangar_refusals_total{code="room_full"}': 1,
      'hangar_refusals_total{code="not_host"}': 1,
      'hangar_refusals_total{code="rate_limited"}': 0,
    });
  });

  test('is on the admin port alone, which takes no players', async (relay) => {
    assert.equal(await statusOf(relay, '/metrics'), 404);
    const { host } = new URL(await metricsUrl(relay));
    await assert.rejects(Client.connect(`ws://${host}/ws`), /404/);
  });
});

suite('/metrics of the disk backend', { backends: ['disk'], settings: WITH_METRICS }, (test) => {
  test('times each commit', async (relay) => {
    const host = await create(relay);
    for (let count = 0; count < 4; count++) await fill(host, 1);
    await expectMetrics(relay, {
      hangar_commit_duration_seconds_count: 5,
      'hangar_commit_duration_seconds_bucket{le="+Inf"}': 5,
    });
    assert.ok((await metrics(relay)).hangar_commit_duration_seconds_sum > 0);
  });

  test('counts stored rooms after a restart, which loads none of them', async (relay) => {
    const [host] = [await create(relay), await create(relay)];
    await relay.restart();
    const stored = { hangar_rooms: 2, hangar_free_codes: 89_998 };
    await expectMetrics(relay, { ...stored, hangar_rooms_in_memory: 0 });
    await resume(relay, host);
    await expectMetrics(relay, { ...stored, hangar_rooms_in_memory: 1 });
  });
});
