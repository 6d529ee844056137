// Commands that need no relay.
import fs from 'node:fs';
import path from 'node:path';
import { Player } from './player.js';
import { ROOT } from './program.js';
import { suite } from './suite.js';

/** As `suite`, but each test gets a Player, and a second one on another computer. */
export function localSuite(topic, define) {
  suite(topic, { backends: ['memory'], start: false }, (test) =>
    define((name, body) => test(name, (relay) => body(new Player(relay), new Player(relay)))),
  );
}

export const fixture = (name) => fs.readFileSync(path.join(ROOT, 'tests/fixtures', name), 'utf8');

/** Runs a command with --json and no input to its end, and gives what it printed. */
export async function printedBy(player, ...args) {
  player.run(...args, '--json').program.stdin.end();
  await player.exit();
  return player.events;
}
