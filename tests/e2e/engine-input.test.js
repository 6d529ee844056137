import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { DARK, answersTo, feed } from './support/engine.js';
import { Program, eventually } from './support/index.js';

const MAX_BYTES = 64 * 1024;
const GOOD = JSON.stringify({ call: 'lights.solve', board: DARK });
const SOLVED = { solvable: true, presses: [] };

const FLEET = [
  { head: 2, facing: 'up' },
  { head: 37, facing: 'down' },
  { head: 70, facing: 'left' },
];
const SHOTS = [{ cell: 2, answer: 'down', facing: 'up' }];
const REQUESTS = [
  { call: 'planes.check_fleet', fleet: FLEET },
  { call: 'planes.random_fleet', seed: 1 },
  { call: 'planes.answer', fleet: FLEET, cell: 1 },
  { call: 'planes.odds', shots: SHOTS },
  { call: 'planes.next_shot', level: 'hard', shots: SHOTS, seed: 1 },
  { call: 'lights.new', level: 'easy', seed: 1 },
  { call: 'lights.solve', board: DARK },
  { call: 'lights.tap', board: DARK, cell: 1 },
  { call: 'bingo.order', balls: 99, seed: 1 },
  { call: 'bingo.card', balls: 75, seed: 1 },
  { call: 'bingo.numbered_card', balls: 90, set: 1, number: 1 },
  { call: 'bingo.expected_calls', balls: 90, numbers: 15, tickets: 2 },
  { call: 'bingo.plan', balls: 90, tickets: 2 },
];

const NEVER_RIGHT = [true, {}, '', 'nonsense', '1', -1, 0.5, 2 ** 53, 1e300];
/** By field, or by call and field. */
const OUT_OF_RANGE = {
  answer: ['MISS', 0],
  balls: [0, 100, 256 + 90, 2 ** 32 + 90],
  board: [0, DARK.slice(1), `${DARK}0`, `2${DARK.slice(1)}`, [...DARK]],
  cell: [100, 256, 2 ** 32, [1]],
  facing: ['north', 'up\0', 0],
  head: [100, 256],
  level: ['EASY', 0],
  number: [2 ** 32],
  numbers: [0, 91],
  seed: ['a'.repeat(31), 'a'.repeat(65), 'g'.repeat(32), `0x${'a'.repeat(32)}`, [1]],
  set: [2 ** 32],
  tickets: [0],
  'planes.answer fleet': [[], [FLEET[0], FLEET[0], FLEET[1]]],
  'lights.new level': ['expert'],
  'lights.tap cell': [25],
  'bingo.order balls': [80],
  'bingo.card balls': [99],
  'bingo.plan balls': [99],
};

/** Each way to spoil one field of `object`, or of the first item of a list in it. */
function* spoil(object, call) {
  for (const [field, value] of Object.entries(object)) {
    const absent = field === 'tickets' ? [] : [undefined, null];
    const outside = [field, `${call} ${field}`].flatMap((key) => OUT_OF_RANGE[key] ?? []);
    for (const wrong of [...absent, ...NEVER_RIGHT, ...outside])
      yield [field, { ...object, [field]: wrong }];
    if (!Array.isArray(value)) continue;
    for (const [inner, item] of spoil(value[0], call)) {
      yield [inner, { ...object, [field]: [item, ...value.slice(1)] }];
    }
  }
}

describe("the engine's fields", { concurrency: true }, () => {
  for (const request of REQUESTS) {
    it(`${request.call} names one that is missing, mistyped or out of range`, async () => {
      const cases = [...spoil(request, request.call)];
      const answers = await answersTo([...cases.map(([, spoilt]) => spoilt), request]);
      for (const [at, [field, spoilt]] of cases.entries()) {
        const story = `${JSON.stringify(spoilt)} gave ${JSON.stringify(answers[at])}`;
        const isUnknown = field === 'call' && typeof spoilt.call === 'string';
        assert.deepEqual(Object.keys(answers[at]), ['error'], story);
        assert.equal(answers[at].error.code, isUnknown ? 'unknown_call' : 'bad_request', story);
        assert.match(answers[at].error.message, new RegExp(`\\b${field}\\b`), story);
      }
      assert.equal(answers.at(-1).error, undefined);
    });
  }
});

describe("the engine's lines", { concurrency: true }, () => {
  const nested = '['.repeat(30_000) + ']'.repeat(30_000);
  const withNote = (bytes) => Buffer.from(`${GOOD.slice(0, -1)},"note":"${bytes}"}`, 'latin1');
  const refused = {
    'an empty line': [''],
    'text that is not JSON': ['hello', ' ', GOOD.slice(0, -1), GOOD + GOOD, '{"call":1e999}'],
    'JSON that is not an object': ['null', '7', '"lights.solve"', `[${GOOD}]`],
    'deep nesting': [
      nested,
      '['.repeat(60_000),
      '{"a":'.repeat(12_000),
      `{"call":"planes.odds","shots":${nested}}`,
    ],
    'invalid UTF-8': ['\xff', '\xc0\xaf', '\xed\xa0\x80', '\xe2\x82', '\\ud800'].map(withNote),
    'a NUL': ['\0', `\0${GOOD}`, withNote('\0')],
    'a NUL and more after a request': [`${GOOD}\0${GOOD}`],
  };

  /** Asserts that each line gets this error, and that a request after each gets its answer. */
  async function assertRefused(lines, code) {
    const parts = lines.flatMap((line) => [line, `\n${GOOD}\n`]);
    const answers = await feed(Buffer.concat(parts.map((part) => Buffer.from(part))));
    assert.deepEqual(
      answers.map((answer) => answer.error?.code ?? answer),
      lines.flatMap(() => [code, SOLVED]),
    );
  }

  for (const [what, lines] of Object.entries(refused)) {
    it(`refuses ${what}, and goes on`, () => assertRefused(lines, 'bad_request'));
  }

  it('refuses a line over 64 KiB once, and goes on', () => {
    const sizes = [MAX_BYTES + 1, MAX_BYTES + 2, MAX_BYTES + 3, 50 * MAX_BYTES];
    return assertRefused(
      sizes.map((size) => GOOD.padStart(size)),
      'too_large',
    );
  });

  for (const [what, input] of Object.entries({
    'a line of just 64 KiB': `${GOOD.padStart(MAX_BYTES)}\n`,
    'a byte order mark': `\ufeff${GOOD}\n`,
    CRLF: `${GOOD}\r\n`,
    'a last line without a newline': GOOD,
  })) {
    it(`takes ${what}`, async () => assert.deepEqual(await feed(input), [SOLVED]));
  }

  it('refuses an oversized last line without a newline', async () => {
    for (const size of [MAX_BYTES + 1, 2 * MAX_BYTES]) {
      const answers = await feed(GOOD.padEnd(size));
      assert.deepEqual(
        answers.map(({ error }) => error?.code),
        ['too_large'],
      );
    }
  });

  it('says nothing to no input', async () => assert.deepEqual(await feed(''), []));

  it('answers each line while the next is still unfinished', async (context) => {
    const engine = new Program('hangar', ['engine']);
    context.after(() => engine.end('SIGKILL'));
    engine.stdin.write(GOOD.slice(0, 9));
    for (const count of [1, 2, 3]) {
      engine.stdin.write(`${GOOD.slice(9)}\n${GOOD.slice(0, 9)}`);
      await eventually(() => engine.stdout.split('\n').length > count, `answer ${count}`);
      assert.equal(engine.stdout, `${JSON.stringify(SOLVED)}\n`.repeat(count));
    }
  });
});
