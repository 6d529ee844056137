// The commands that put a question to the engine, and every command's help.
import assert from 'node:assert/strict';
import { answerTo } from './support/engine.js';
import { Program, assertFields } from './support/index.js';
import { localSuite, printedBy } from './support/local.js';

/** Checks the help of a command and of all beneath it, and gives their names. */
async function checkHelp(words) {
  const { status, stdout } = await new Program('hangar', [...words, '--help']).end();
  const name = ['hangar', ...words].join(' ');
  assert.equal(status, 0);
  assert.match(stdout, new RegExp(`^Examples?:\\n.*\\b${name}\\b`, 'm'));
  const listed = stdout.match(/^Subcommands:\n((?:.+\n)+)/im)?.[1].match(/(?<=^ {2})\w+/gm) ?? [];
  const beneath = await Promise.all(listed.map((word) => checkHelp([...words, word])));
  return [name, ...beneath.flat()];
}

localSuite('commands over the engine', (test) => {
  test("every command's help has an example of that command", async () => {
    const names = await checkHelp([]);
    for (const name of ['engine', 'planes solo', 'lights race', 'bingo plan']) {
      assert.ok(names.includes(`hangar ${name}`), `${name} is not listed`);
    }
  });

  test('planes odds reads shots as a person writes them', async (player) => {
    const shots = [
      { cell: 33, answer: 'hit' },
      { cell: 49, answer: 'miss' },
      { cell: 45, answer: 'hit' },
      { cell: 2, answer: 'down', facing: 'up' },
    ];
    const printed = await printedBy(
      player,
      'planes',
      'odds',
      'd4=hit',
      'j5=miss',
      'F5=HIT',
      'c1=down:up',
    );
    assert.deepEqual(printed, [await answerTo({ call: 'planes.odds', shots })]);
    assert.match((await player.run('planes', 'odds', 'a1=hit').exit(1)).stderr, /a1=hit/);
    assert.match((await player.run('planes', 'odds', 'c1=down').exit(2)).stderr, /c1=down/);
  });

  test('planes simulate plays the same games from the same seed', async (player) => {
    const simulate = async (seed) =>
      (await printedBy(player, 'planes', 'simulate', '--games', '50', '--seed', seed))[0];
    const tally = await simulate('1');
    const shots = tally.by_shots.reduce((sum, games, count) => sum + games * count, 0);
    assertFields(tally, { level: 'hard', games: 50, mean: shots / 50 });
    assert.deepEqual(await simulate('1'), tally);
    assert.notDeepEqual((await simulate('2')).by_shots, tally.by_shots);
  });

  test('lights solve reads a board by rows', async (player) => {
    const rows = ['01000', '11100', '01000', '00000', '00000'];
    assert.deepEqual(await printedBy(player, 'lights', 'solve', ...rows), [
      { solvable: true, presses: [6] },
    ]);
    assert.match((await player.run('lights', 'solve', ...rows).exit()).stdout, /\bB2\b/);
    assert.match((await player.run('lights', 'solve', '01000').exit(2)).stderr, /five rows/);
  });

  test('bingo plan gives the calls for each prize', async (player) => {
    const { calls } = await answerTo({ call: 'bingo.plan', balls: 75, tickets: 40 });
    const printed = await printedBy(player, 'bingo', 'plan', '--balls', '75', '--tickets', '40');
    assert.deepEqual(printed, [{ balls: 75, tickets: 40, calls }]);
    await player.run('bingo', 'plan', '--seconds', 'nan').exit(2);
  });
});
