// The caller reads single keys, so it changes the terminal's settings. `script` gives it a terminal.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Program, eventually } from './support/index.js';
import { localSuite } from './support/local.js';

// The odd erase key tells settings that were put back from ones that were reset to the defaults.
const STEPS = `trap : INT
  stty rows 24 columns 80 erase ^B
  tty > device
  stty -a > before
  sh -c 'echo $$ > pid; exec "$CLIENT" bingo call'
  echo $? > status
  stty -a > after`;
const LAUNCHER = ['sh', '-c', 'CLIENT=$0 exec script --quiet --command "$STEPS" /dev/null'];

const ENDINGS = {
  'Ctrl-C': { keys: '\x03', status: 130 },
  SIGTERM: { signal: 'SIGTERM', status: 143 },
  Q: { keys: 'q', status: 0 },
};

localSuite('the bingo caller in a terminal', (test) => {
  for (const [ending, { keys, signal, status }] of Object.entries(ENDINGS)) {
    test(`calls on a bare space, and leaves the settings as found after ${ending}`, async (player) => {
      const read = (name) => fs.readFileSync(path.join(player.folder, name), 'utf8').trim();
      const env = { STEPS, SHELL: '/bin/sh', TERM: 'xterm', XDG_STATE_HOME: player.folder };
      const terminal = new Program('hangar', [], { cwd: player.folder, env, launcher: LAUNCHER });
      player.program = terminal;
      const shows = (text) => eventually(() => terminal.stdout.includes(text), text);

      await shows('call 0 of 90');
      terminal.stdin.write(' ');
      await shows('call 1 of 90');
      assert.match(read('before'), / icanon/);
      assert.match(String(execFileSync('stty', ['-a', '-F', read('device')])), /-icanon/);

      if (signal) process.kill(Number(read('pid')), signal);
      else terminal.stdin.write(keys);
      await player.exit();
      assert.equal(Number(read('status')), status, terminal.stdout);
      assert.equal(read('after'), read('before'));
    });
  }
});
