import assert from 'node:assert/strict';
import fs from 'node:fs';
import { assertFields, suite } from './support/index.js';
import { garble, kindOf, playBots, Player, startShooting } from './support/player.js';

const NOT_VERIFIED = 3;

/** Runs `hangar verify` on another computer, to which `content` was copied. */
async function verify(relay, content, status, flags = ['--json']) {
  const auditor = new Player(relay);
  fs.writeFileSync(auditor.file, content);
  await auditor.run('verify', auditor.file, ...flags).exit(status);
  assert.deepEqual(fs.readFileSync(auditor.file), Buffer.from(content), 'the file was changed');
  return auditor;
}

suite('hangar verify', { backends: ['memory'] }, (test) => {
  test('gives the results that each player saw, with no relay', async (relay) => {
    const { host, guest } = await playBots(relay, { matches: 2, by: 'link' });
    await relay.stop();
    for (const player of [host, guest]) {
      const auditor = await verify(relay, fs.readFileSync(player.file), 0);
      assert.deepEqual(auditor.events, player.all('result'));
    }
    const { program } = await verify(relay, fs.readFileSync(host.file), 0, []);
    assert.match(program.stdout, /verified: 2 of 2/);
  });

  test('accepts a file that an editor has saved again', async (relay) => {
    const { host } = await playBots(relay);
    const pretty = `${JSON.stringify(host.saved, null, 2)}\n`;
    const crlf = pretty.replaceAll('\n', '\r\n');
    for (const content of [`\uFEFF${JSON.stringify(host.saved)}`, pretty, crlf, `\uFEFF${crlf}`]) {
      assert.deepEqual((await verify(relay, content, 0)).events, host.all('result'));
    }
  });

  test('verifies no match in which a message was altered or removed', async (relay) => {
    const { host } = await playBots(relay);
    for (const kind of ['commit', 'turn', 'reveal']) {
      for (const seat of [0, 1]) {
        const { saved } = host;
        const message = saved.history.find(
          ({ from, data }) => from === seat && kindOf(data) === kind,
        );
        message.data = garble(message.data);
        const altered = await verify(relay, JSON.stringify(saved), NOT_VERIFIED);
        assertFields(altered.events[0], { verified: false, cheated: false });

        saved.history.splice(saved.history.indexOf(message), 1);
        const shortened = await verify(relay, JSON.stringify(saved), NOT_VERIFIED);
        assertFields(shortened.events[0], { verified: false, cheated: false });
      }
    }
  });

  test('says that a match in play is unfinished', async (relay) => {
    const { host } = await startShooting(relay);
    const auditor = await verify(relay, fs.readFileSync(host.file), NOT_VERIFIED);
    assert.deepEqual(auditor.events, [{ event: 'unfinished', round: 1 }]);
  });

  test('says what is wrong with a file that it cannot audit', async (relay) => {
    const { saved } = (await playBots(relay)).host;
    const changed = (fields) => JSON.stringify({ ...saved, ...fields });
    for (const [content, pattern] of [
      ['', /not JSON/],
      [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /not JSON/],
      [changed({}).slice(0, -100), /cut short/],
      ['{"name":"shopping list"}', /not a game that Hangar saved/],
      ['[1,2,3]', /not a game that Hangar saved/],
      [changed({ version: saved.version + 1, history: 'another layout' }), /newer Hangar/],
      [changed({ game: 'bingo' }), /not a match of Planes/],
      [changed({ history: 7 }), /damaged.*history/],
      [changed({ history: [] }), /No round was played/],
    ]) {
      const { file, program } = await verify(relay, content, 1, []);
      assert.match(program.stderr, pattern);
      assert.ok(program.stderr.includes(file), `the file is not named in: ${program.stderr}`);
      assert.equal(program.stdout, '');
    }
    const missing = await new Player(relay).run('verify', 'missing.json').exit(1);
    assert.match(missing.stderr, /missing\.json: No such file/);
  });
});
