// Steps of a Planes match. A player is a page.
import { eventually } from '../../e2e/support/wait.js';
import { acceptInvitation, createRoom, isTold, joinByCode, labelsOf, press } from './steps.js';

/** No plane reaches a corner. */
export const CORNERS = ['A1', 'J1', 'A10', 'J10'];
export const VERIFIED = 'Verified: both fleets were revealed';

export function sky(page, name) {
  return page.getByRole('grid', { name });
}

export function enemyCell(page, cell, state = '') {
  return sky(page, 'Enemy sky').getByRole('button', { name: new RegExp(`^${cell}, ${state}`) });
}

/** Each cell of a board as a screen reader says it, such as "A1, miss". */
export function cellsOf(page, name) {
  return labelsOf(sky(page, name).getByRole('button'));
}

/** The names of the cells where a board shows a plane, whatever became of it. */
export async function planeCells(page, name) {
  const cells = (await cellsOf(page, name)).filter((cell) => /plane|wreck|hit/.test(cell));
  return cells.map((cell) => cell.split(',')[0]);
}

/** The `head` and `facing` of each plane that is being placed. */
export async function fleetOf(page) {
  const labels = await labelsOf(page.getByRole('button', { name: /^Plane \d/ }));
  return labels.map((label) => ({
    ...label.match(/head at (?<head>\w+), facing (?<facing>\w+)/).groups,
  }));
}

/** Accepts the fleet that is on the screen, and gives its heads. */
export async function ready(page) {
  const fleet = await fleetOf(page);
  await press(page, 'Ready');
  return fleet.map(({ head }) => head);
}

export async function shoot(page, cell) {
  await enemyCell(page, cell).click();
  await enemyCell(page, cell, '(waiting|miss|hit|plane down)').waitFor();
}

/** Ana and Bob in one room, each on a device. `by` is 'link' or 'code'. */
export async function meet(open, { by = 'link', site = '' } = {}) {
  const host = await open(site);
  const { code, link } = await createRoom(host, 'planes', 'Ana');
  const guest = await (by === 'link'
    ? acceptInvitation(await open(link), 'Bob')
    : joinByCode(await open(site), code, 'Bob'));
  await isTold(guest, 'Waiting for the host to start');
  return { host, guest, code, link };
}

/** Waits for a turn, and gives the players, that one first. */
export async function inTurn(...players) {
  const hasTurn = (page) => page.getByRole('status').getByText('Your turn').isVisible();
  const find = async () => {
    const turns = await Promise.all(players.map(hasTurn));
    return players[turns.indexOf(true)];
  };
  const first = await eventually(find, 'a turn', 50);
  return [first, players.find((page) => page !== first)];
}

/** Readies both. `heads` are those that `first` has to hit. */
export async function deploy(...players) {
  const heads = await Promise.all(players.map(ready));
  const [first, second] = await inTurn(...players);
  return { first, second, heads: heads[players.indexOf(second)] };
}

export async function startShooting(open, options) {
  const room = await meet(open, options);
  await press(room.host, 'Start');
  return { ...room, ...(await deploy(room.host, room.guest)) };
}

/** Has `first` down the planes while `second` misses, after `done` such exchanges. */
export async function playOut({ first, second, heads }, done = 0) {
  for (let turn = done; turn < heads.length; turn++) {
    await shoot(first, heads[turn]);
    if (turn < heads.length - 1) await shoot(second, CORNERS[turn]);
  }
  await isTold(first, 'You won!');
  await isTold(second, 'You lost');
  for (const page of [first, second]) await isTold(page, VERIFIED);
}
