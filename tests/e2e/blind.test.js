import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { BIN_DIR, ROOT } from './support/program.js';

function includers(folder, included) {
  const names = fs.readdirSync(path.join(ROOT, folder), { recursive: true });
  const pattern = new RegExp(`#include\\s*["<][^">]*\\b${included}/`);
  return names
    .filter((name) => /\.[ch]pp$/.test(name))
    .filter((name) => pattern.test(fs.readFileSync(path.join(ROOT, folder, name), 'utf8')));
}

describe('the relay knows no game', () => {
  it('includes nothing of the engine or the clients', () => {
    assert.notDeepEqual(includers('clients', 'engine'), []);
    for (const folder of ['server', 'protocol', 'config']) {
      assert.deepEqual(includers(folder, '(engine|clients)'), [], folder);
    }
  });

  it('links nothing of the engine', () => {
    const hasEngine = (name) =>
      fs.readFileSync(path.join(BIN_DIR, name)).includes('6hangar6engine');
    assert.ok(hasEngine('hangar'));
    assert.ok(!hasEngine('hangar-server'));
  });
});
