// Steps of Lights Out.
import { solutionOf } from '../../e2e/support/engine.js';
import { labelsOf } from './steps.js';

export function lights(page) {
  return page.getByRole('grid', { name: 'Lights' }).getByRole('button');
}

/** 25 of "0" and "1", by rows. */
export async function boardOf(page) {
  const labels = await labelsOf(lights(page));
  return labels.map((label) => (label.includes(', on') ? '1' : '0')).join('');
}

/** Waits for a figure beneath the board, such as the taps, to have this value. */
export function showsFigure(page, name, value) {
  const figure = page.locator('div', { has: page.getByRole('term') });
  return figure.filter({ hasText: new RegExp(`^${name}\\s*${value}$`) }).waitFor();
}

/** Solves the board in the fewest taps, and gives their number. */
export async function solve(page) {
  const taps = solutionOf(await boardOf(page));
  for (const cell of taps) await lights(page).nth(cell).tap();
  return taps.length;
}
