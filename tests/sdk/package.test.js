// The tarball, installed in a project outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execPath } from 'node:process';
import { after, before, describe, it } from 'node:test';
import { eventually, ROOT, suite } from '../e2e/support/index.js';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const EXAMPLE = read('examples/nim/nim.mjs');

const CONSUMER = `
import { HangarError, load, type Room } from 'hangar-sdk';

const hangar = await load();
export const board: string = hangar.call('lights.new', { level: 'easy', seed: 1 }).board;
export const code: string = new HangarError('a', 'b').code;
const match: Room<'planes'> = hangar.create({ server: '', game: 'planes' });
match.act({ do: 'shoot', cell: match.view.play.score.won });
hangar.join('', { game: 'nim' }).on('message', ({ data }) => data.trim());
// @ts-expect-error There is no such level.
hangar.call('lights.new', { level: 'tough', seed: 1 });
// @ts-expect-error That is an action of another game.
match.act({ do: 'tap', cell: 1 });
// @ts-expect-error There is no such event.
match.on('mesage', () => {});
`;

describe('the packed SDK', () => {
  const project = fs.mkdtempSync(path.join(os.tmpdir(), 'hangar-package-'));
  const write = (name, text) => fs.writeFileSync(path.join(project, name), text);
  const npm = (...args) =>
    execFileSync('npm', [...args, '--offline', '--ignore-scripts', '--loglevel=error'], {
      cwd: project,
      encoding: 'utf8',
    });

  before(() => {
    // The dependencies that it declares are packed from the checkout's, so no registry is needed.
    const names = Object.keys(JSON.parse(read('build/sdk/package.json')).dependencies);
    const folders = ['build/sdk', ...names.map((name) => `node_modules/${name}`)];
    write('package.json', '{"private":true}');
    const packed = npm('pack', '--json', ...folders.map((folder) => path.join(ROOT, folder)));
    npm('install', '--no-audit', ...JSON.parse(packed).map(({ filename }) => `./${filename}`));
    write('nim.mjs', EXAMPLE);
  });
  after(() => fs.rmSync(project, { recursive: true, force: true }));

  function play(relay, ...args) {
    const child = spawn(execPath, ['nim.mjs', relay.url, ...args], { cwd: project });
    relay.defer(() => child.kill('SIGKILL'));
    let output = '';
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => (output += text));
    const failing = (error) => assert.fail(`${error.message}, after:\n${output}`);
    return {
      type: (line) => child.stdin.write(`${line}\n`),
      says: (pattern) => eventually(() => output.match(pattern), pattern).catch(failing),
      exits: () => eventually(() => child.exitCode === 0, 'a clean exit').catch(failing),
    };
  }

  it('has an example of at most 30 lines, which the manual shows whole', () => {
    assert.ok(EXAMPLE.trimEnd().split('\n').length <= 30);
    assert.ok(read('docs/sdk.md').includes(`\`\`\`js\n${EXAMPLE}\`\`\``));
  });

  suite('the example', { backends: ['disk'] }, (test) => {
    test('is played to its end, past illegal moves and a restart of the relay', async (relay) => {
      const host = play(relay);
      const guest = play(relay, (await host.says(/Room (\d{5}) has 10 sticks/))[1]);
      await host.says(/Your friend: online/);
      for (const line of ['4', '2', '1']) host.type(line);
      await guest.says(/8 left\. Go!/);
      await relay.restart();
      guest.type('3');
      await host.says(/5 left\. Go!/);
      host.type('3');
      await guest.says(/2 left\. Go!/);
      for (const line of ['3', '2']) guest.type(line);
      await guest.says(/You win/);
      await host.says(/You lose/);
      await Promise.all([host.exits(), guest.exits()]);
    });
  });

  for (const [platform, module, moduleResolution, slot] of [
    ['Node.js', 'nodenext', 'nodenext', 'fileSlot'],
    ['a bundler', 'es2022', 'bundler', 'storageSlot'],
  ]) {
    it(`has types that accept right uses and refuse wrong ones, for ${platform}`, () => {
      write('consumer.mts', `${CONSUMER}export { ${slot} } from 'hangar-sdk';\n`);
      const compilerOptions = {
        module,
        moduleResolution,
        target: 'es2022',
        strict: true,
        types: [],
      };
      write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['consumer.mts'] }));
      const tsc = path.join(ROOT, 'node_modules/.bin/tsc');
      const { status, stdout } = spawnSync(
        tsc,
        ['--noEmit', '--skipDefaultLibCheck', '-p', project],
        { encoding: 'utf8' },
      );
      assert.deepEqual({ status, stdout }, { status: 0, stdout: '' });
    });
  }
});
