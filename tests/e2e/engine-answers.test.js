import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
  DARK,
  answerTo,
  answersTo,
  ascending,
  nameOf,
  overSeeds,
  range,
  solutionOf,
  tapped,
} from './support/engine.js';

const FLEET = [
  { head: 2, facing: 'up' },
  { head: 37, facing: 'down' },
  { head: 70, facing: 'left' },
];
/** How far behind the head each cell is, and how far to the side. */
const OUTLINE = [0, 2, 0, 1].flatMap((span, back) =>
  range(2 * span + 1, -span).map((side) => [back, side]),
);

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const percent = (part, whole) => ((100 * part) / whole).toFixed(1);

/** A plane's cells, with NaN for those off the grid. */
function cellsOf({ head, facing }) {
  return OUTLINE.map(([back, side]) => {
    const steps = {
      up: [back, side],
      down: [-back, side],
      left: [side, back],
      right: [side, -back],
    };
    const [row, column] = [
      Math.floor(head / 10) + steps[facing][0],
      (head % 10) + steps[facing][1],
    ];
    return Math.min(row, column) >= 0 && Math.max(row, column) < 10 ? 10 * row + column : NaN;
  });
}

function isLegal(fleet) {
  const cells = new Set(fleet.flatMap(cellsOf));
  return cells.size === 30 && !cells.has(NaN);
}

function shotAt(fleet, cell) {
  const plane = fleet.find((each) => cellsOf(each).includes(cell));
  if (plane?.head === cell) return { cell, answer: 'down', facing: plane.facing };
  return { cell, answer: plane ? 'hit' : 'miss' };
}

describe("the engine's answers about Planes", { concurrency: true }, () => {
  it('judges each of the 400 ways to add a third plane', async () => {
    const fleets = range(100).flatMap((head) =>
      ['up', 'right', 'down', 'left'].map((facing) => [...FLEET.slice(0, 2), { head, facing }]),
    );
    const answers = await answersTo(fleets.map((fleet) => ({ call: 'planes.check_fleet', fleet })));
    for (const [at, fleet] of fleets.entries()) {
      if (isLegal(fleet)) assert.deepEqual(answers[at], { legal: true });
      else {
        assert.equal(answers[at].legal, false);
        assert.match(answers[at].reason, cellsOf(fleet[2]).includes(NaN) ? /grid/ : /overlap/);
      }
    }
  });

  it('wants three planes in a fleet', async () => {
    for (const fleet of [[], FLEET.slice(1), [...FLEET, { head: 67, facing: 'up' }]]) {
      const { legal, reason } = await answerTo({ call: 'planes.check_fleet', fleet });
      assert.equal(legal, false);
      assert.match(reason, /three/);
    }
  });

  it('draws legal fleets, which differ', async () => {
    const answers = await overSeeds(100, { call: 'planes.random_fleet' });
    for (const { fleet } of answers) assert.ok(fleet.length === 3 && isLegal(fleet));
    assert.ok(new Set(answers.map((answer) => JSON.stringify(answer))).size > 95);
  });

  it('answers a shot at every cell', async () => {
    assert.deepEqual(
      await answersTo(range(100).map((cell) => ({ call: 'planes.answer', fleet: FLEET, cell }))),
      range(100).map((cell) => shotAt(FLEET, cell)),
    );
  });

  it('counts the odds of an empty board', async () => {
    const { fleets, occupied, heads } = await answerTo({ call: 'planes.odds', shots: [] });
    assert.deepEqual([fleets, occupied.length, heads.length], [66_816, 100, 100]);
    assert.deepEqual([sum(occupied), sum(heads)], [30 * fleets, 3 * fleets]);
    for (const cell of [33, 36, 63, 66])
      assert.deepEqual([occupied[cell], heads[cell]], [36_924, 4532]);
    assert.deepEqual(
      range(100).filter((cell) => occupied[cell] === 0),
      [0, 9, 90, 99],
    );
    assert.equal(heads.filter((count) => count === 0).length, 16);
    assert.equal(percent(occupied[46], fleets), '46.4');
  });

  it('counts the odds after a hit', async () => {
    const shots = [{ cell: 45, answer: 'hit' }];
    const { fleets, occupied, heads } = await answerTo({ call: 'planes.odds', shots });
    assert.equal(fleets, 21_502);
    assert.equal(percent(occupied[46] - heads[46], fleets), '56.2');
    assert.equal(percent(heads[46], fleets), '3.5');
  });

  it('counts one fleet when all are down, and none after a hit in a corner', async () => {
    const [won, impossible] = await answersTo([
      { call: 'planes.odds', shots: FLEET.map(({ head }) => shotAt(FLEET, head)) },
      { call: 'planes.odds', shots: [{ cell: 0, answer: 'hit' }] },
    ]);
    assert.equal(won.fleets, 1);
    assert.deepEqual(
      range(100).filter((cell) => won.occupied[cell]),
      ascending(FLEET.flatMap(cellsOf)),
    );
    assert.deepEqual(impossible, {
      fleets: 0,
      occupied: Array(100).fill(0),
      heads: Array(100).fill(0),
    });
  });

  for (const level of ['easy', 'medium', 'hard', 'expert']) {
    it(`has the ${level} bot win, with no shot twice or into a wreck`, async () => {
      const request = { call: 'planes.next_shot', level, shots: [], seed: 7 };
      const spent = new Set();
      for (let standing = FLEET; standing.length > 0;) {
        const { cell } = await answerTo(request);
        assert.ok(range(100).includes(cell) && !spent.has(cell), `it shot ${nameOf(cell, 10)}`);
        request.shots.push(shotAt(FLEET, cell));
        const wreck = standing.find(({ head }) => head === cell);
        for (const each of wreck ? cellsOf(wreck) : [cell]) spent.add(each);
        standing = standing.filter((plane) => plane !== wreck);
      }
      assert.equal((await answerTo(request)).error.code, 'game_over');
      const shots = [{ cell: 0, answer: 'hit' }];
      assert.equal((await answerTo({ ...request, shots })).error.code, 'no_fleet_fits');
    });
  }
});

describe("the engine's answers about Lights Out", { concurrency: true }, () => {
  for (const [level, least, most] of [
    ['easy', 3, 5],
    ['medium', 6, 9],
    ['hard', 10, 15],
  ]) {
    it(`deals ${level} boards that take ${least} to ${most} taps`, async () => {
      for (const { board, minimum } of await overSeeds(20, { call: 'lights.new', level })) {
        assert.match(board, /^[01]{25}$/);
        assert.equal(minimum, solutionOf(board).length);
        assert.ok(minimum >= least && minimum <= most, `${board} takes ${minimum}`);
      }
    });
  }

  it('finds a shortest solution, or says that there is none', async () => {
    const lone = range(25).map((cell) => '1'.padStart(cell + 1, '0').padEnd(25, '0'));
    const boards = [DARK, '1'.repeat(25), ...lone];
    const answers = await answersTo(boards.map((board) => ({ call: 'lights.solve', board })));
    for (const [at, board] of boards.entries()) {
      const shortest = solutionOf(board);
      if (!shortest) assert.deepEqual(answers[at], { solvable: false });
      else {
        const { solvable, presses } = answers[at];
        assert.deepEqual(
          [solvable, presses.length, tapped(board, presses)],
          [true, shortest.length, DARK],
        );
      }
    }
    assert.equal(answers.filter(({ solvable }) => solvable).length, 7);
  });

  it('taps every cell', async () => {
    const board = '10110'.repeat(5);
    assert.deepEqual(
      await answersTo(range(25).map((cell) => ({ call: 'lights.tap', board, cell }))),
      range(25).map((cell) => ({ board: tapped(board, [cell]) })),
    );
  });

  it('gives a rule that works for each of the seven bottom rows', async () => {
    const { rules } = await answerTo({ call: 'lights.chase_table' });
    assert.equal(new Set(rules.map(({ bottom }) => bottom)).size, 7);
    for (const { bottom, top } of rules) {
      let board = tapped(
        bottom.padStart(25, '0'),
        range(5).filter((cell) => top[cell] === '1'),
      );
      for (const cell of range(20)) if (board[cell] === '1') board = tapped(board, [cell + 5]);
      assert.equal(board, DARK);
    }
  });
});

describe("the engine's answers about Bingo", { concurrency: true }, () => {
  const columnsOf = (rows) => rows[0].map((_, at) => rows.map((row) => row[at]).filter(Boolean));

  it('shuffles every ball once', async () => {
    for (const balls of [75, 90, 99]) {
      const answers = await overSeeds(10, { call: 'bingo.order', balls });
      for (const { order } of answers) assert.deepEqual(ascending(order), range(balls, 1));
      assert.equal(new Set(answers.map(({ order }) => String(order))).size, 10);
    }
  });

  it('makes cards for 75 balls', async () => {
    for (const { rows } of await overSeeds(100, { call: 'bingo.card', balls: 75 })) {
      assert.deepEqual(
        rows.map((row) => row.length),
        [5, 5, 5, 5, 5],
      );
      assert.equal(rows[2][2], 0);
      assert.equal(new Set(rows.flat()).size, 25);
      for (const [at, column] of columnsOf(rows).entries()) {
        for (const ball of column) assert.equal(Math.floor((ball - 1) / 15), at);
      }
    }
  });

  it('makes tickets for 90 balls', async () => {
    for (const { rows } of await overSeeds(100, { call: 'bingo.card', balls: 90 })) {
      assert.deepEqual(
        rows.map((row) => [row.length, row.filter(Boolean).length]),
        Array(3).fill([9, 5]),
      );
      for (const [at, column] of columnsOf(rows).entries()) {
        assert.ok(column.length > 0);
        assert.deepEqual(column, ascending(new Set(column)));
        for (const ball of column) assert.equal(ball === 90 ? 8 : Math.floor(ball / 10), at);
      }
    }
  });

  it('expects k(n+1)/(k+1) calls for one ticket', async () => {
    for (const [balls, numbers] of [
      [90, 5],
      [90, 15],
      [75, 24],
      [99, 1],
      [99, 99],
    ]) {
      const { calls } = await answerTo({ call: 'bingo.expected_calls', balls, numbers });
      assert.ok(Math.abs(calls - (numbers * (balls + 1)) / (numbers + 1)) < 1e-9, `${calls}`);
    }
  });

  it('expects fewer for many', async () => {
    const complete = (called) =>
      range(15).reduce((chance, at) => (chance * (called - at)) / (90 - at), 1);
    for (const tickets of [1, 2, 40, 100_000]) {
      const { calls } = await answerTo({
        call: 'bingo.expected_calls',
        balls: 90,
        numbers: 15,
        tickets,
      });
      const expected = sum(range(90).map((called) => (1 - complete(called)) ** tickets));
      assert.ok(Math.abs(calls - expected) < 1e-6, `${calls} is not ${expected}`);
    }
  });

  it('plans for any of the three rows of a ticket', async () => {
    const { calls } = await answerTo({ call: 'bingo.plan', balls: 90 });
    assert.deepEqual([calls.line, calls['two-lines'], calls.full].map(Math.round), [65, 78, 85]);
  });
});
