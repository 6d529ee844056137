// Play that goes on through a fault, with a measure of how long the fault held it up.
import assert from 'node:assert/strict';
import { Ledger } from './ledger.js';
import { assertPlayedAndVerified, meet } from './player.js';
import { TcpProxy } from './proxy.js';
import { times } from './rooms.js';
import { eventually, sleep } from './wait.js';

/** Enough that every relay of three has members, and shares a room with each of the others. */
const LEDGERS = 3;
const MATCHES = 8;
const STEP_MS = 50;
/** At two of these a move, the bots' matches outlast any fault. */
const BOT_LAG_MS = 100;

/** Counts steps, and keeps the longest time between two. */
class Pace {
  steps = 0;
  longestPauseMs = 0;

  #steppedAt = performance.now();

  step() {
    const now = performance.now();
    this.longestPauseMs = Math.max(this.longestPauseMs, Math.round(now - this.#steppedAt));
    this.#steppedAt = now;
    this.steps++;
  }
}

async function keepSending(ledger, balancer, pace, isOver) {
  while (!isOver()) {
    if ((await ledger.exchange(2)).length === 0) pace.step();
    else await ledger.recover(balancer);
    await sleep(STEP_MS);
  }
}

/** Lets the bots' frames through in steps. */
async function holdBack({ host }, proxy, pace, isOver) {
  for (let shots = 0; !isOver(); await sleep(BOT_LAG_MS)) {
    assert.equal(host.program.status, undefined, `a bot ended early:\n${host.program.stderr}`);
    if (host.all('shot').length > shots) pace.step();
    shots = host.all('shot').length;
    proxy.release();
    await sleep(1);
    proxy.stall();
  }
  proxy.release();
}

/**
 * Runs `fault(resumes)` while ledgers and two bots play through the balancer, and asserts that nothing was
 * lost or doubled. Gives the longest pause of a ledger and of the bots, in milliseconds.
 * `resumes()` waits until everybody has moved again.
 */
export async function playThrough(cluster, balancer, fault) {
  const ledgers = [];
  while (ledgers.length < LEDGERS) ledgers.push(await Ledger.open(balancer));
  const proxy = await TcpProxy.listen(balancer.port);
  cluster.defer(() => proxy.close());
  const bots = await meet(cluster, { via: proxy, matches: MATCHES });

  let over = false;
  const isOver = () => over;
  const [botPace, ...paces] = await times(1 + LEDGERS, () => new Pace());
  const allMoveOn = () => {
    const marks = [botPace, ...paces].map((pace) => [pace, pace.steps]);
    const moved = () => over || marks.every(([pace, steps]) => pace.steps >= steps + 2);
    return eventually(moved, 'play to go on');
  };
  const striking = async () => {
    await allMoveOn();
    await fault(allMoveOn);
    await allMoveOn();
  };
  const parts = [
    striking(),
    holdBack(bots, proxy, botPace, isOver),
    ...ledgers.map((ledger, index) => keepSending(ledger, balancer, paces[index], isOver)),
  ];
  // A failure waits for the rest, so that the fault starts no process once the test is over.
  await Promise.allSettled(parts.map((part) => part.finally(() => (over = true))));
  await Promise.all(parts);

  // Open connections play on as soon as NATS has a leader, a moment before /readyz passes again.
  await balancer.hasAll();
  for (const ledger of ledgers) {
    await ledger.settle();
    await ledger.reconnect(balancer);
    for (const member of ledger.members) member.drop();
  }
  await bots.host.exit();
  await bots.guest.exit();
  assertPlayedAndVerified(bots, MATCHES);
  const ledgerMs = Math.max(...paces.map((pace) => pace.longestPauseMs));
  return { ledgerMs, botMs: botPace.longestPauseMs };
}
