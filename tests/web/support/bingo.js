// Steps of Bingo.
import { acceptInvitation, createRoom, press, sees } from './steps.js';

export function nextBall(page, called = '') {
  return page.getByRole('button', { name: new RegExp(`^Next ball ${called}\\b`) });
}

export function hasCalled(page, count) {
  return nextBall(page, count).waitFor();
}

/** Calls with the space bar, from `from` balls to `to`. */
export async function callUpTo(page, to, from = 0) {
  await hasCalled(page, from);
  await nextBall(page).focus();
  for (let count = from; count < to; count++) await page.keyboard.press('Space');
  await hasCalled(page, to);
}

/** The balls in the order of their calls. */
export async function callsOf(page) {
  const order = page.getByRole('group').filter({ hasText: 'Order of the calls' });
  const names = await order.getByRole('listitem', { includeHidden: true }).allTextContents();
  return names.map((name) => Number(name.match(/\d+/)));
}

/** The numbers of each row of a card, with 0 for a blank or the free centre. */
export async function rowsOf(page, name) {
  const card = page.getByRole('table', { name, exact: true });
  await card.waitFor();
  return card.evaluate((table) =>
    [...table.tBodies[0].rows].map((row) =>
      [...row.cells].map((cell) => Number(cell.textContent.match(/\d+/))),
    ),
  );
}

/** The number of the call that completes these cells, or Infinity. */
export function completedAt(cells, calls) {
  return Math.max(...cells.filter(Boolean).map((ball) => calls.indexOf(ball) + 1 || Infinity));
}

/** A caller and a phone for each name, in a round of 75 balls for a line. */
export async function startHall(open, names) {
  const caller = await open('', { viewport: { width: 1280, height: 720 } });
  const { link } = await createRoom(caller, 'bingo');
  const phones = await Promise.all(
    names.map(async (name) => acceptInvitation(await open(link), name)),
  );
  await sees(caller, `In the room: ${names.length + 1}`);
  await press(caller, 'Start');
  return { caller, phones };
}
