// The command line. Every number must be above zero.
import { parseArgs } from 'node:util';

const NUMBERS = {
  runs: 3,
  seconds: 3,
  rooms: 1000,
  connections: 15_000,
  'retained-rooms': 1_000_000,
  'expiring-rooms': 100_000,
  'cluster-rooms': 100_000,
};

export function die(message) {
  console.error(message);
  process.exit(2);
}

function parse() {
  const flags = ['only', ...Object.keys(NUMBERS)].map((name) => [name, { type: 'string' }]);
  const { values, positionals } = parseArgs({
    options: Object.fromEntries(flags),
    allowPositionals: true,
  });
  const parsed = { groups: positionals, only: new RegExp(values.only ?? '', 'i') };
  for (const [name, usual] of Object.entries(NUMBERS)) {
    parsed[name] = Number(values[name] ?? usual);
    if (!(parsed[name] > 0)) throw new Error(`--${name} must be a number above zero.`);
  }
  return parsed;
}

function parseOrDie() {
  try {
    return parse();
  } catch (error) {
    return die(error.message);
  }
}

export const options = parseOrDie();

/** Whether the run has every row at the usual size, and so is fit for the manual. */
export function isFullRun() {
  const isLongEnough = options.runs >= NUMBERS.runs && options.seconds >= NUMBERS.seconds;
  return isLongEnough && options.rooms === NUMBERS.rooms && options.only.test('');
}
