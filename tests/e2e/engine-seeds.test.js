import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { answersTo, overSeeds, range } from './support/engine.js';
import { fixture } from './support/local.js';

/** Two seeds that differ give one order of 99 balls by no plausible chance. */
async function countOrders(seeds) {
  const answers = await answersTo(seeds.map((seed) => ({ call: 'bingo.order', balls: 99, seed })));
  return new Set(answers.map(({ order }) => order.join())).size;
}

describe("the engine's seeds", { concurrency: true }, () => {
  it('counts every bit of a number', async () => {
    const bits = range(53).map((bit) => 2 ** bit);
    const seeds = [0, 2 ** 53 - 1, ...bits, ...bits.map((bit) => 2 ** 53 - 1 - bit)];
    assert.equal(await countOrders(seeds), seeds.length);
  });

  for (const digits of [32, 33, 47, 64]) {
    it(`counts every bit of ${digits} hex digits`, async () => {
      const values = [0n, ...range(4 * digits).map((bit) => 1n << BigInt(bit))];
      const seeds = values.map((value) => value.toString(16).padStart(digits, '0'));
      assert.equal(await countOrders(seeds), seeds.length);
    });
  }

  it('takes every length from 32 to 64 digits', async () => {
    assert.equal(await countOrders(range(33, 32).map((length) => 'f'.repeat(length))), 33);
  });

  it('reads hex digits in either case', async () => {
    const seed = '0123456789abcdef'.repeat(2);
    assert.equal(await countOrders([seed, seed.toUpperCase()]), 1);
  });

  it("varies the expert's opening", async () => {
    const answers = await overSeeds(40, { call: 'planes.next_shot', level: 'expert', shots: [] });
    assert.ok(new Set(answers.map(({ cell }) => cell)).size >= 4);
  });
});

// Every build on every platform must give these. support/record-calls.js records them anew.
describe('the recorded calls', { concurrency: true }, () => {
  const recorded = fixture('engine-calls.jsonl')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

  for (const [order, pairs] of [
    ['in order', recorded],
    ['backwards', [...recorded].reverse()],
  ]) {
    it(`get the recorded answers ${order}`, async () => {
      const answers = await answersTo(pairs.map(({ request }) => request));
      for (const [at, pair] of pairs.entries())
        assert.deepEqual({ ...pair, answer: answers[at] }, pair);
    });
  }

  it('include every call that the engine has', async () => {
    const [{ error }] = await answersTo([{ call: 'none' }]);
    const answered = recorded.filter(({ answer }) => !answer.error);
    assert.deepEqual(
      new Set(answered.map(({ request }) => request.call)),
      new Set(error.message.match(/\w+\.\w+/g)),
    );
  });
});
