import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { eventually, suite } from './support/index.js';
import { assertPlayedAndVerified, kindOf, meet, playBots, Player } from './support/player.js';

suite('Planes between two bots', (test) => {
  test('a match and two rematches end verified, with one score on both sides', async (relay) => {
    const players = await playBots(relay, { matches: 3 });
    assertPlayedAndVerified(players, 3);

    const { seed } = players.host.saved.history.find(({ fact }) => fact === 'started');
    assert.equal(players.host.all('round')[0].first, /^[0-7]/.test(seed) ? 'you' : 'opponent');
    const secrets = [players.host, players.guest].flatMap((player) => player.notes('secrets'));
    const distinct = (from, to) => new Set(secrets.map((each) => each.toString('hex', from, to)));
    assert.equal(distinct(0, 32).size, 6, 'each player has a fresh key in each round');
    assert.equal(distinct(38, 54).size, 6, 'and a fresh salt');
  });
});

suite('Planes: messages and saved games', { backends: ['memory'] }, (test) => {
  for (const by of ['link', 'code']) {
    test(`both sides know that the guest came by ${by}`, async (relay) => {
      const players = await playBots(relay, { by, matches: 2 });
      assertPlayedAndVerified(players, 2);
      for (const result of [...players.host.all('result'), ...players.guest.all('result')]) {
        assert.equal(result.link_protected, by === 'link');
      }
    });
  }

  test('a turn is one message, of one length up to 33, and a shot is echoed lazily', async (relay) => {
    const via = await relay.frameProxy();
    const { host } = await playBots(relay, { via });
    const shots = host.all('shot');
    const turns = host.log.slice(2, -2);

    const shooters = shots.map(({ by }) => (by === 'you' ? 0 : 1));
    assert.deepEqual(
      turns.map(({ from }) => from),
      [...shooters, 1 - shooters.at(-1)],
    );
    const lengths = [...new Set(turns.map(({ data }) => data.length))];
    assert.equal(lengths.length, 1);
    assert.ok(lengths[0] <= 33, `a turn takes ${lengths[0]} characters`);

    const frames = via.recorded
      .filter((text) => text.startsWith('{'))
      .map((text) => JSON.parse(text));
    const sent = frames.filter(({ op, data }) => op === 'send' && kindOf(data) === 'turn');
    assert.deepEqual(
      sent.map(({ lazy }) => lazy === true),
      [...shots.map(() => true), false],
    );
  });

  test('a bot that wants a rematch stops when its opponent leaves', async (relay) => {
    const host = new Player(relay, { matches: 5 }).host();
    const guest = new Player(relay, { matches: 1 }).join((await host.next('room')).code);
    await guest.exit();
    await host.exit();
    assert.deepEqual(
      host.all('result').map(({ verified }) => verified),
      [true],
    );
  });

  test('a save file is for its owner alone, from the lobby to the end', async (relay) => {
    const modeOf = (player) => (fs.statSync(player.file).mode & 0o777).toString(8);
    const host = new Player(relay, { matches: 1 });
    // Not even a file that was there before lends its mode to the secrets.
    fs.writeFileSync(host.file, '');
    fs.chmodSync(host.file, 0o666);
    const { code } = await host.host().next('room');
    assert.equal(modeOf(host), '600');

    const guest = new Player(relay, { matches: 1 }).join(code);
    await guest.exit();
    await host.exit();
    assert.deepEqual([host, guest].map(modeOf), ['600', '600']);
  });

  test('Ctrl-C keeps the seat, and a bare resume finds it under XDG_STATE_HOME', async (relay) => {
    const host = new Player(relay).run('planes', 'host', '--server', relay.url, '--json');
    const { code, link, file } = await host.next('room');
    assert.equal(path.dirname(file), path.join(host.folder, 'hangar', 'planes'));
    assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    await host.program.end('SIGINT');
    await host.exit(130);
    await host.next('suspended');

    await host
      .run('planes', 'resume', '--json', '--bot', 'hard')
      .next('room', { code, link, file });
    await new Player(relay, { matches: 1 }).join(link).exit();
    await host.expectResult({ verified: true, link_protected: true });
    await host.exit();
    assert.match((await host.run('planes', 'resume').exit(1)).stderr, /no unfinished game/);
  });

  test('a saved game is neither opened twice nor overwritten', async (relay) => {
    const { host } = await meet(relay);
    const { token } = host.saved;
    const other = new Player(relay);
    other.file = host.file;
    assert.match((await other.resume().exit(1)).stderr, /open in another terminal/);
    await host.kill();
    assert.match((await other.host().exit(2)).stderr, /exists already/);
    assert.equal(host.saved.token, token);
  });

  test('without --json, a pipe gets the verdict in words and no escape codes', async (relay) => {
    const host = new Player(relay).run('planes', 'host', '--server', relay.url, '--bot', 'hard');
    const [code] = await eventually(() => /(?<=code is )\d{5}/.exec(host.program.stdout), 'a code');
    const { outcome } = await new Player(relay, { matches: 1 }).join(code).next('result');
    const { stdout } = await host.exit();
    assert.match(stdout, outcome === 'won' ? /You lost\./ : /You won\./);
    assert.match(stdout, /Verified/);
    assert.ok(!stdout.includes('\x1b'));
  });
});
