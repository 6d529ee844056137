import assert from 'node:assert/strict';
import { Balancer } from '../support/balancer.js';
import { through } from '../support/cluster.js';
import { statusOf } from '../support/http.js';
import { eventually, suite } from '../support/index.js';
import { startNatsNodes } from '../support/nats.js';
import { playThrough } from '../support/traffic.js';

const LONGEST_PAUSE_MS = 10_000;
const options = { backends: ['nats'], start: false, settings: { 'storage.nats_replicas': 3 } };

function readiness(relay, status) {
  const reached = async () => (await statusOf(relay, '/readyz')) === status;
  return eventually(reached, `/readyz to answer ${status}`, 100);
}

async function leaderOfRooms(cluster, nodes) {
  const { account_details: accounts } = await nodes[0].monitor('/jsz?streams=1');
  const name = `${cluster.prefix}_rooms`.toUpperCase();
  const stream = accounts[0].stream_detail.find((each) => each.name === name);
  return nodes.find((node) => node.name === stream.cluster.leader);
}

/** Three NATS nodes and three relays. The last relay reaches NATS through the proxies. */
async function setUp(cluster) {
  const nodes = await startNatsNodes(cluster, 3);
  cluster.useServers(...nodes.map(({ url }) => url));
  await cluster.start();
  const proxies = await Promise.all(nodes.map((node) => cluster.natsProxy(node)));
  await cluster.relays[2].restart({ settings: through(...proxies) });
  return { cluster, relays: cluster.relays, nodes, proxies };
}

// Each may leave something to mend after play has resumed without it.
const FAULTS = {
  async 'a relay is killed'({ relays }) {
    await relays[0].kill();
    return () => relays[0].start();
  },

  async "the stream's leader is killed"({ cluster, nodes }) {
    const leader = await eventually(() => leaderOfRooms(cluster, nodes), 'a leader', 100);
    await leader.kill();
    return () => leader.start();
  },

  async 'a relay is cut off from NATS'({ relays, proxies }) {
    for (const proxy of proxies) proxy.sever();
    await readiness(relays[2], 503);
    return () => proxies.forEach((proxy) => proxy.release());
  },

  async 'every process is restarted in turn'({ relays, nodes }, resumes) {
    for (const node of nodes) {
      await node.stop();
      await node.start();
      for (const each of nodes) await each.recover();
      await resumes();
    }
    for (const relay of relays) {
      await relay.stop();
      await relay.start();
      await resumes();
    }
  },
};

suite('a cluster under traffic', options, (test) => {
  test('loses and doubles nothing, and resumes within 10 s of a fault', async (cluster, context) => {
    const parts = await setUp(cluster);
    const balancer = await Balancer.listen(cluster.relays);
    cluster.defer(() => balancer.close());

    const pauses = [];
    for (const [name, strike] of Object.entries(FAULTS)) {
      for (const node of parts.nodes) await node.recover();
      await balancer.hasAll();
      const { ledgerMs, botMs } = await playThrough(cluster, balancer, async (resumes) => {
        const mend = await strike(parts, resumes);
        await resumes();
        await mend?.();
      });
      context.diagnostic(`${name}: ledgers paused for ${ledgerMs} ms, bots for ${botMs} ms`);
      pauses.push(ledgerMs, botMs);
    }
    assert.ok(Math.max(...pauses) <= LONGEST_PAUSE_MS, `play paused for ${pauses.join(', ')} ms`);
  });
});
