import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { completedAt, prizesFor, range } from './support/engine.js';
import { assertFields, eventually, join, suite } from './support/index.js';
import { Player } from './support/player.js';

const ballsOf = (player) => player.all('call').map(({ ball }) => ball);

async function openHall(relay, { via, args = [] } = {}) {
  const host = new Player(relay, { game: 'bingo', via }).host(...args);
  const { code } = await host.next('room');
  const admit = async (...flags) => {
    const guest = new Player(relay, { game: 'bingo', flags }).join(code);
    await host.next('presence', { seat: (await guest.next('room')).seat, state: 'online' });
    return guest;
  };
  const admitRaw = async () => {
    const client = await join(relay, { welcome: {} }, { code });
    await host.next('presence', { seat: client.welcome.seat, state: 'online' });
    return client;
  };
  return { host, admit, admitRaw };
}

/** Starts a round, and gives the guests' cards. */
async function deal(host, ...guests) {
  await host.type('start').next('round');
  return Promise.all(guests.map(async (guest) => (await guest.next('round')).card));
}

function callUpTo(host, number) {
  return host.type(...Array(number - ballsOf(host).length).fill('call')).next('call', { number });
}

function standsAt(player, prizes) {
  const shown = () => isDeepStrictEqual(player.all('standings').at(-1)?.prizes, prizes);
  return eventually(shown, JSON.stringify(prizes));
}

suite('a bingo hall', { backends: ['memory'] }, (test) => {
  test('gives each prize to the card that was complete first', async (relay) => {
    const { host, admit } = await openHall(relay);
    const guests = [await admit('--auto'), await admit('--auto'), await admit('--auto')];
    const cards = new Map((await deal(host, ...guests)).map((card, at) => [at + 1, card]));
    await callUpTo(host, 90);
    const calls = ballsOf(host);
    const prizes = prizesFor(cards, ['line', 'two-lines', 'full'], calls);
    await standsAt(host, prizes);
    for (const player of [host.type('finish'), ...guests]) {
      await player.expectResult({ status: 'verified', calls, prizes, false_claims: [] });
    }
    for (const guest of guests) await guest.exit();
  });

  test('checks a typed claim, and marks a false one', async (relay) => {
    const { host, admit, admitRaw } = await openHall(relay, { args: ['--balls', '75'] });
    const guest = await admit();
    const liar = await admitRaw();
    const [card] = await deal(host, guest);
    await callUpTo(host, 3);
    await guest.expectDeclined('bingo', /card/);
    await guest.expectDeclined('call', /host/);
    liar.post('bingo 1');
    await host.next('standings', { false_claims: [2] });

    await callUpTo(host, 75);
    await guest.next('call', { number: 75 });
    guest.type('bingo');
    const prizes = [
      { pattern: 'line', call: completedAt(card, 'line', ballsOf(host)), winners: [1] },
    ];
    await standsAt(host, prizes);
    for (const player of [host.type('finish'), guest]) {
      await player.expectResult({ status: 'verified', prizes, false_claims: [2] });
    }
  });

  test('keeps a card through a reload, and deals none for joining again', async (relay) => {
    const { host, admit, admitRaw } = await openHall(relay, { args: ['--pattern', 'full'] });
    const guest = await admit();
    const [card] = await deal(host, guest);
    await guest.kill();
    assertFields(await guest.resume().next('round'), { card });
    await guest.type('quit').exit();

    const again = await admit();
    assertFields(await again.next('round'), { card: null });
    const fisher = await admitRaw();
    // Every card there could be is full by now.
    await callUpTo(host, 90);
    await again.next('call', { number: 90 });
    await again.expectDeclined('bingo', /card/);
    fisher.post('bingo 1');
    await host.next('standings', { false_claims: [3] });
    for (const player of [host.type('finish'), again]) {
      await player.expectResult({
        prizes: [{ pattern: 'full', call: null, winners: [] }],
        false_claims: [3],
      });
    }
    assert.equal((await deal(host, again))[0].length, 3);
  });

  test('goes on after the host is killed', async (relay) => {
    const { host, admit } = await openHall(relay);
    const guest = await admit();
    await deal(host, guest);
    await callUpTo(host, 5);
    await host.kill();
    await host.resume().next('room');
    await host.type('call', 'finish').expectResult({ status: 'verified' });
    await guest.expectResult({ status: 'verified', calls: ballsOf(host) });
    assert.equal(ballsOf(guest).length, 6);
  });

  test('shows a round that the host never revealed as abandoned', async (relay) => {
    const { host, admit } = await openHall(relay);
    const guest = await admit();
    await deal(host, guest);
    await callUpTo(host, 2);
    (await host.takeOver(relay)).send({ op: 'leave' });
    await guest.expectResult({ status: 'abandoned' });
  });

  for (const [how, inStates] of [
    ['in a call', false],
    ['in a call and in every state after it', true],
  ]) {
    test(`catches a caller who changes one ball ${how}`, async (relay) => {
      // The last of five calls becomes a ball that has not been called, so nothing looks amiss.
      const called = [];
      let changed;
      const via = await relay.frameProxy((frame, direction) => {
        if (direction !== 'toRelay' || frame.op !== 'send') return;
        const words = frame.data.split(' ');
        if (words[0] === 'call' && called.push(Number(words[3])) === 5) {
          words[3] = changed = range(90, 1).find((ball) => !called.includes(ball));
        } else if (words[0] === 'state' && changed && inStates) {
          assert.equal(words[7], Buffer.from(called).toString('base64url'));
          words[7] = Buffer.from([...called.slice(0, 4), changed]).toString('base64url');
        }
        frame.data = words.join(' ');
      });
      const { host, admit } = await openHall(relay, { via });
      const guest = await admit();
      await deal(host, guest);
      host.type(...Array(5).fill('call'));
      assertFields(await guest.next('call', { number: 5 }), { ball: changed });
      assert.deepEqual(guest.all('result'), []);
      host.type('finish');
      await guest.expectResult({ status: 'cheated', false_call: 5 });
    });
  }
});
