// Runs this folder's tests three files at a time, for which `node --test` has no flag in Node 18.18.
// Most of their time is spent waiting.
import fs from 'node:fs';
import { run } from 'node:test';
import { spec as Spec } from 'node:test/reporters';
import { fileURLToPath } from 'node:url';

const names = fs
  .readdirSync(new URL('.', import.meta.url))
  .filter((name) => /\.test\.js$/.test(name));
const files = names.sort().map((name) => fileURLToPath(new URL(name, import.meta.url)));

run({ files, concurrency: 3 })
  .on('test:fail', () => (process.exitCode = 1))
  .compose(new Spec())
  .pipe(process.stdout);
