import assert from 'node:assert/strict';
import { answerTo, ascending, range } from '../e2e/support/engine.js';
import { eventually } from '../e2e/support/wait.js';
import {
  callsOf,
  callUpTo,
  completedAt,
  hasCalled,
  nextBall,
  rowsOf,
  startHall,
} from './support/bingo.js';
import { choose, isTold, press, pressAndConfirm, sees } from './support/steps.js';
import { suite } from './support/suite.js';

/** The rows, columns and diagonals of a 75-ball card. */
function linesOf(rows) {
  const columns = range(5).map((column) => rows.map((row) => row[column]));
  return [...rows, ...columns, rows.map((row, at) => row[at]), rows.map((row, at) => row[4 - at])];
}

suite('Bingo', (test) => {
  test('a hall of a caller and three phones reaches a checked claim', async ({ open }) => {
    const names = ['Ana', 'Bob', 'Cat'];
    const { caller, phones } = await startHall(open, names);
    const cards = await Promise.all(phones.map((phone) => rowsOf(phone, 'Your card')));
    assert.equal(new Set(cards.map(String)).size, 3);
    await press(phones[0], 'Bingo!');
    await isTold(phones[0], 'Your card has nothing new that wins');

    let calls = [];
    const lineAt = (card) => Math.min(...linesOf(card).map((line) => completedAt(line, calls)));
    while (cards.every((card) => lineAt(card) === Infinity)) {
      await callUpTo(caller, calls.length + 1, calls.length);
      calls = await callsOf(caller);
    }
    const winner = cards.findIndex((card) => lineAt(card) === calls.length);
    await phones[winner].reload();
    await isTold(phones[winner], 'Your card wins');
    await press(phones[winner], 'Bingo!');
    for (const page of [caller, ...phones]) {
      await sees(
        page,
        `✓ ${page === phones[winner] ? 'You' : names[winner]}, at call ${calls.length}`,
      );
    }
    for (const phone of phones) assert.deepEqual(await callsOf(phone), calls);
    await pressAndConfirm(caller, 'End the round');
    for (const page of [caller, ...phones]) await isTold(page, '✓ Verified: every call');
  });

  test('the space bar calls, a reload keeps the calls, and a reset asks first', async ({
    open,
  }) => {
    const page = await open('#bingo/caller');
    await hasCalled(page, 0);
    for (const count of range(3, 1)) {
      await page.keyboard.press('Space');
      await hasCalled(page, count);
    }
    const calls = await callsOf(page);
    await page.reload();
    await isTold(page, new RegExp(`^${calls[2]}$`));
    await page
      .getByRole('img', { name: `Called so far: ${ascending(calls).join(', ')}` })
      .waitFor();

    await press(page, 'Reset');
    await press(page.getByRole('dialog'), 'Cancel');
    assert.deepEqual(await callsOf(page), calls);
    await pressAndConfirm(page, 'Reset');
    await page.reload();
    await hasCalled(page, 0);
  });

  test('timed calls come by themselves until they are turned off', async ({ open }) => {
    const page = await open('#bingo/caller');
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await choose(page, 'Call every', '5 s');
    await page.clock.runFor(4000);
    await hasCalled(page, 0);
    await eventually(async () => {
      await page.clock.runFor(1000);
      return (await callsOf(page)).length === 2;
    }, 'two timed calls');

    await choose(page, 'Call every', 'By hand');
    await page.clock.runFor(60_000);
    assert.equal((await callsOf(page)).length, 2);
  });

  test('the caller checks a printed card by its number', async ({ open }) => {
    const page = await open('#bingo');
    await page.getByRole('link', { name: 'Printable cards' }).click();
    await page.getByRole('spinbutton', { name: 'Set' }).fill('4711');
    const rows = await rowsOf(page, 'Card 4711-3');
    const request = { call: 'bingo.numbered_card', balls: 90, set: 4711, number: 3 };
    assert.deepEqual(rows, (await answerTo(request)).rows);

    await page.getByRole('link', { name: 'Back' }).click();
    await page.getByRole('link', { name: /^Caller/ }).click();
    await page.getByLabel('The number above the card').pressSequentially('4711 3');
    assert.deepEqual(await rowsOf(page, 'Card 4711 3'), rows);
    await isTold(page, /Line\s*not complete/);

    await callUpTo(page, 90);
    assert.ok(await nextBall(page).isDisabled());
    const calls = await callsOf(page);
    assert.deepEqual(ascending(calls), range(90, 1));
    const [line, two, full] = ascending(rows.map((row) => completedAt(row, calls)));
    await isTold(page, new RegExp(`Line\\D+${line}Two lines\\D+${two}Full house\\D+${full}$`));
  });

  test("the planner gives the engine's figures", async ({ open }) => {
    const page = await open('#bingo');
    await page.getByLabel('Cards in play').fill('50');
    await page.getByLabel('Seconds a call').fill('30');
    const { calls } = await answerTo({ call: 'bingo.plan', balls: 90, tickets: 50 });
    const figures = [calls.full, calls.full / 2].map((figure) => Number(figure.toFixed(1)));
    await page.getByRole('row', { name: `Full house ${figures.join(' ')}`, exact: true }).waitFor();
  });
});
