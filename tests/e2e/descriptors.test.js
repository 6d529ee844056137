import assert from 'node:assert/strict';
import { RawClient, statusOf } from './support/http.js';
import { ask, create, eventually, fill, resume, sleep, suite, times } from './support/index.js';
import { openDescriptors, processorMs, setLimit } from './support/system.js';

const LIMIT = 200;
const limited = { launcher: ['prlimit', `--nofile=${LIMIT}`] };

async function acceptsAgain(relay) {
  const admitted = async () => (await ask(relay, { op: 'ping' }))?.op === 'pong';
  await eventually(admitted, 'the relay to take a connection');
}

/** Watches a relay that cannot accept, and that would use a whole core if it kept trying. */
async function assertCalm(relay) {
  await relay.program.logs(/cannot accept/);
  const [usedMs, log] = [processorMs(relay), relay.log];
  await sleep(1500);
  const spentMs = processorMs(relay) - usedMs;
  assert.ok(spentMs < 200, `the relay used ${spentMs} ms of processor time`);
  assert.ok(relay.log.slice(log.length).split('\n').length <= 3, 'the log is flooded');
}

suite('the limit on descriptors', { backends: ['disk'], start: false }, (test) => {
  test('caps the connections, and leaves enough for health and the store', async (relay) => {
    await relay.start(limited);
    const clients = [await create(relay)];
    for (;;) {
      const client = await relay.connect();
      client.send({ op: 'ping' });
      if ((await client.next()).op === 'pong') clients.push(client);
      else {
        assert.equal(client.received[0].code, 'unavailable');
        await client.expectEnd(1013);
        break;
      }
    }
    assert.ok(clients.length >= LIMIT / 2, `only ${clients.length} were let in`);
    assert.equal(await statusOf(relay, '/healthz'), 200);
    await fill(clients[0], 10);

    clients.pop().drop();
    await acceptsAgain(relay);
  });

  test('is raised to the hard limit', async (relay) => {
    await relay.start({ launcher: ['prlimit', '--nofile=64:1024'] });
    await times(LIMIT, async () => (await relay.connect()).expectNothing());
  });

  test('once used up by silent sockets, makes the relay neither spin nor flood', async (relay) => {
    await relay.start(limited);
    const host = await create(relay);
    const silent = await times(LIMIT + 50, () => RawClient.connect(relay));
    await assertCalm(relay);
    await fill(host, 10);

    for (const client of silent) client.socket.destroy();
    await acceptsAgain(relay);
  });

  test('if lowered under a running relay, keeps newcomers waiting and no more', async (relay) => {
    // UBSan needs a pipe to check a virtual call, and without one it calls every object invalid.
    relay.writeFile('suppressions', 'vptr:hangar-server\n');
    await relay.start({
      launcher: ['env', `UBSAN_OPTIONS=suppressions=${relay.path('suppressions')}`],
    });
    const host = await create(relay);
    const lift = setLimit(relay, 'nofile', openDescriptors(relay));
    const waiting = times(20, () => create(relay));
    await assertCalm(relay);
    const entries = await fill(host, 10);

    lift();
    await waiting;
    await relay.restart();
    await (await resume(relay, host)).expectAll(entries);
  });
});
