import assert from 'node:assert/strict';
import { assertFields, suite } from './support/index.js';
import {
  assertPlayedAndVerified,
  GUEST_FLEET,
  HOST_FLEET,
  Player,
  playOut,
  shoot,
  startRound,
  startShooting,
} from './support/player.js';

suite('Planes typed by hand', { backends: ['memory'] }, (test) => {
  test('a match is played to a verified end, and a rematch needs both', async (relay) => {
    const players = await startShooting(relay);
    const { first, second } = players;
    await first.expectDeclined('rematch', /\w/);
    await first.kill();
    first.resume();
    await playOut(players);
    await first.expectResult({ outcome: 'won', score: { won: 1, lost: 0 } });
    await second.expectResult({ outcome: 'lost', score: { won: 0, lost: 1 } });
    assertPlayedAndVerified(players, 1);

    // Chat follows the wish through the relay, so by its arrival the wish has been heard.
    first.type('rematch', 'say once more?');
    await second.next('chat', { text: 'once more?', own: false });
    await second.type('say wait').next('chat', { own: true });
    assert.equal(second.all('round').length, 1);
    await second.type('Again').next('round', { round: 2, first: 'you' });
    await first.next('round', { round: 2, first: 'opponent' });
  });

  test('a code may be typed with a space or a hyphen', async (relay) => {
    const { code } = await new Player(relay).host().next('room');
    const [front, back] = [code.slice(0, 2), code.slice(2)];
    for (const words of [[front, back], [`${front} ${back}`], [`${front}-${back}`]]) {
      const guest = new Player(relay).join(...words);
      await guest.next('room', { code });
      await guest.type('quit').exit();
    }
  });

  test('planes are placed in loose spelling, and mistakes are declined', async (relay) => {
    const { host } = await startRound(relay);
    await host.expectDeclined('undo', /no plane/);
    await host.expectDeclined('a1 up', /out of the grid/);
    await host.expectDeclined('c1', /c1 up/);
    host.type('  C 1 UP ');
    await host.expectDeclined('c2 up', /overlap/);
    await host.expectDeclined('ready', /three planes/);
    host.type('h1 up', 'Undo', 'place H4 d\r', 'a8, left');
    await host.expectDeclined('h6 up', /three planes are placed/i);
    assert.deepEqual((await host.type('READY').next('fleet')).fleet, [
      { head: 2, facing: 'up' },
      { head: 37, facing: 'down' },
      { head: 70, facing: 'left' },
    ]);
  });

  test('shots are taken in loose spelling, and a mistake costs no turn', async (relay) => {
    const { first, second } = await startRound(relay);
    first.type(...HOST_FLEET, 'ready');
    second.type(...GUEST_FLEET, 'ready');
    await second.reaches('their_turn');
    await second.expectDeclined('d4', /not your turn/);
    await shoot(first, 'C 4');
    await shoot(second, 'd2');
    await first.reaches('own_turn');
    for (const line of ['k1', 'a11', 'a0', 'd', '44']) await first.expectDeclined(line, /A to J/);
    await first.expectDeclined('c4', /already/);
    await first.expectDeclined('c3', /wreck/);
    first.type('', ' fire  J10 ');
    await shoot(second, '1a');
    await first.reaches('own_turn');
    assert.deepEqual(first.all('shot'), [
      { event: 'shot', by: 'you', cell: 32, answer: 'down', facing: 'down' },
      { event: 'shot', by: 'opponent', cell: 13, answer: 'hit' },
      { event: 'shot', by: 'you', cell: 99, answer: 'miss' },
      { event: 'shot', by: 'opponent', cell: 0, answer: 'miss' },
    ]);
  });

  test('names and chat reach the other side, and too long a line is declined', async (relay) => {
    const host = new Player(relay).host();
    const guest = new Player(relay).join((await host.next('room')).code, '--name', ' Ștefan ');
    await host.next('presence', { name: 'Ștefan', state: 'online' });
    await guest.next('room');
    await guest.expectDeclined(`say ${'x'.repeat(101)}`, /100 characters/);
    guest.type('say Bună 👋');
    assertFields(await host.next('chat'), { seat: 1, own: false, text: 'Bună 👋' });
  });

  test('resigning needs a yes to the question just asked', async (relay) => {
    const { first, second } = await startShooting(relay);
    await first.reaches('own_turn');
    await first.type('resign').next('confirm');
    await first.type('no').next('cancelled');
    await first.expectDeclined('yes', /\w/);
    await first.type('resign').next('confirm');
    first.type('a1');
    await second.reaches('own_turn');
    await first.expectDeclined('yes', /\w/);

    first.type('resign', 'Y');
    await first.expectResult({ outcome: 'lost', cause: 'resigned', verified: true });
    await second.expectResult({ outcome: 'won', cause: 'resigned', verified: true, counts: true });
    const [shot, resignation] = first.log.slice(2);
    assert.equal(resignation.data.length, shot.data.length, 'a resignation looks like a shot');
  });

  test('quitting mid-match asks first, then resigns and reveals', async (relay) => {
    const { first, second } = await startShooting(relay);
    await second.type('quit').next('confirm');
    await second.type('yes').exit();
    await first.expectResult({ outcome: 'won', cause: 'resigned', verified: true });
    await first.next('presence', { state: 'left' });
    await first.type('quit').exit();
  });

  test('the end of input sends the last shot and keeps the seat', async (relay) => {
    const { first, second } = await startShooting(relay);
    await first.reaches('own_turn');
    first.program.stdin.end('j10');
    await first.exit();
    await first.next('suspended');
    await second.next('shot', { by: 'opponent', cell: 99 });
    await shoot(second, 'a1');
    await first.resume().reaches('own_turn');
  });
});
