import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { fixture } from '../e2e/support/local.js';
import { hangar, HangarError, memoryStorage, storageSlot } from './support.js';

function answerTo({ call, ...fields }) {
  try {
    return hangar.call(call, fields);
  } catch (error) {
    assert.ok(error instanceof HangarError, error);
    return { error: { code: error.code, message: error.message } };
  }
}

describe('the engine in WebAssembly', () => {
  it('gives every answer that was recorded from the native engine', () => {
    for (const line of fixture('engine-calls.jsonl').trimEnd().split('\n')) {
      const { request } = JSON.parse(line);
      assert.equal(JSON.stringify({ request, answer: answerTo(request) }), line);
    }
  });

  it('goes on with a saved puzzle, which its hints solve', () => {
    const storage = memoryStorage();
    const first = hangar.local('puzzle', storageSlot(storage, 'puzzle'));
    assert.equal(first.view, null);
    first.act({ do: 'begin', level: 'hard' });

    const game = hangar.local('puzzle', storageSlot(storage, 'puzzle'));
    assert.deepEqual(game.view, first.view);
    for (let left = game.view.puzzle.minimum; left > 0; left--)
      assert.ok(game.act({ do: 'tap', cell: game.act({ do: 'hint' }).cell }).done);
    assert.equal(game.view.puzzle.solved, true);
    assert.equal(game.view.puzzle.perfect, false);
  });
});
