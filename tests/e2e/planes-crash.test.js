import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { eventually, suite } from './support/index.js';
import { assertPlayedAndVerified, kindOf, Player } from './support/player.js';

const MATCHES = 3;

/**
 * Has two bots play while processes are killed and brought back. `fate(side, frame)` sees each
 * frame to or from 'host' or 'guest'. To kill at that frame it returns `{ victim, delivered }`,
 * where the victim is that side or 'relay'. The connection then carries nothing more, so the match
 * cannot run on before the kill.
 */
async function playThroughKills(relay, fate) {
  const doomed = [];
  const players = {};
  for (const side of ['host', 'guest']) {
    const via = await relay.frameProxy((frame, _direction, link) => {
      const { victim, delivered } = fate(side, frame) ?? {};
      if (!victim) return;
      if (delivered) link.muteAfter();
      else link.mute();
      doomed.push(victim);
    });
    players[side] = new Player(relay, { via, matches: MATCHES });
  }
  const { host, guest } = players;
  const invitation = () => !guest.program && host.all('room')[0]?.link;
  const statuses = () => [host.program.status, guest.program?.status];
  const isOver = () => statuses().every((status) => status === 0) || statuses().some(Boolean);

  host.host();
  for (;;) {
    await eventually(() => invitation() || doomed.length > 0 || isOver(), 'the match to go on', 2);
    if (invitation()) guest.join(invitation());
    const victim = doomed.shift();
    if (victim === 'relay') {
      await relay.restart();
    } else if (victim) {
      await players[victim].kill();
      players[victim].resume();
    } else if (isOver()) {
      break;
    }
  }
  await host.exit();
  await guest.exit();
  assertPlayedAndVerified(players, MATCHES);
  assert.ok(guest.all('result').every((result) => result.link_protected));
}

/** Matches the `nth` frame with this `op`, and with a message of this kind if one is given. */
function at(op, kind, nth = 1) {
  let seen = 0;
  return (frame) => frame.op === op && kindOf(frame.data) === kind && ++seen === nth;
}

/** Kills `victim` once at each of `moments` in the frames of `side`, and asserts that all came. */
async function killAt(relay, side, victim, moments) {
  const ahead = new Map(Object.entries(moments));
  await playThroughKills(relay, (whose, frame) => {
    if (whose !== side) return undefined;
    const [name] = [...ahead].find(([, hasCome]) => hasCome(frame)) ?? [];
    return ahead.delete(name) ? { victim } : undefined;
  });
  assert.deepEqual([...ahead.keys()], [], 'some moments never came');
}

function momentsOfEitherSide() {
  return {
    'before its first welcome': at('welcome'),
    'before it hears of the round': at('started'),
    'as it says ready': at('send', 'commit'),
    'before it hears both commitments': at('msg', 'commit', 2),
    'as it shoots': at('send', 'turn', 2),
    'before it hears a shot': at('msg', 'turn', 5),
    'as it reveals': at('send', 'reveal'),
    'before it hears both reveals': at('msg', 'reveal', 2),
    'as it asks for a rematch': at('send', 'again'),
    'in a rematch': at('send', 'commit', 3),
    'as it leaves': at('leave'),
    'before it hears that it has left': at('closed'),
  };
}

/** Returns a function that gives whole numbers below its argument, the same ones for one seed. */
function seeded(seed) {
  let draws = 0;
  return (limit) =>
    createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() % limit;
}

suite('Planes goes on after SIGKILL', { backends: ['disk'] }, (test) => {
  test('of the host, at every step from the lobby to leaving', (relay) =>
    killAt(relay, 'host', 'host', {
      'in the lobby': at('presence'),
      'as it locks the room': at('lock'),
      'as it starts the round': at('start'),
      ...momentsOfEitherSide(),
    }));

  test('of the guest, at every step from the lobby to leaving', (relay) =>
    killAt(relay, 'guest', 'guest', { 'as it joins': at('join'), ...momentsOfEitherSide() }));

  for (const [name, moment] of Object.entries({
    'in the lobby': at('welcome'),
    'right after ready': at('msg', 'commit'),
    'mid-match': at('send', 'turn', 3),
    'while revealing': at('msg', 'reveal'),
  })) {
    test(`of the relay, ${name}`, (relay) => killAt(relay, 'guest', 'relay', { [name]: moment }));
  }

  // The seed fixes the frames that are struck. The bots' fleets differ from run to run.
  for (const seed of [1, 2, 3, 4]) {
    test(`of anyone, every few frames (seed ${seed})`, async (relay) => {
      const below = seeded(seed);
      // Each loss of the relay doubles the clients' back-off, so it dies only once.
      const relayDiesAt = below(6);
      let kills = 0;
      let framesLeft = below(12);
      await playThroughKills(relay, (side) => {
        if (framesLeft-- > 0) return undefined;
        framesLeft = 3 + below(24);
        return { victim: kills++ === relayDiesAt ? 'relay' : side, delivered: below(2) === 0 };
      });
      assert.ok(kills >= 6, `there were only ${kills} kills`);
    });
  }
});
