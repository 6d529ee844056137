// Usage: node tests/e2e/support/record-calls.js
// Answers the requests in tests/fixtures/engine-calls.jsonl anew, after a change that was meant.
import fs from 'node:fs';
import { answersTo } from './engine.js';

const file = new URL('../../fixtures/engine-calls.jsonl', import.meta.url);
const lines = fs.readFileSync(file, 'utf8').trimEnd().split('\n');
const requests = lines.map((line) => JSON.parse(line).request);
const answers = await answersTo(requests);
const pairs = requests.map(
  (request, at) => `${JSON.stringify({ request, answer: answers[at] })}\n`,
);
fs.writeFileSync(file, pairs.join(''));
