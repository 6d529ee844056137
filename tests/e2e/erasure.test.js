import assert from 'node:assert/strict';
import fs from 'node:fs';
import { admit, create, eventually, fill, resume, sleep, suite, times } from './support/index.js';

/** Makes a room whose game, names and messages of every size all hold `mark`. */
async function markedRoom(relay, mark) {
  const host = await create(relay, { game: mark, name: mark });
  const guest = await admit(relay, [host], { name: mark });
  const entries = await fill(host, 40, (id) => `${mark} `.repeat(1 + ((id * 37) % 150)));
  await guest.expectAll(entries);
  return { host, guest };
}

const isStored = (relay, mark) => relay.storedBytes().includes(mark);

async function expectErased(relay, mark) {
  await eventually(() => !isStored(relay, mark), `${mark} to leave the store's files`, 100);
}

async function close({ host }) {
  host.send({ op: 'close' });
  await host.expectClosed('host');
}

const ENDINGS = {
  'is closed': close,
  async 'is left by all'({ host, guest }) {
    for (const member of [guest, host]) {
      member.send({ op: 'leave' });
      assert.equal((await member.readToEnd()).frames.at(-1).reason, 'left');
    }
  },
};

suite("a room leaves the store's files", { backends: ['disk'] }, (test) => {
  for (const [name, end] of Object.entries(ENDINGS)) {
    test(`when it ${name}`, async (relay) => {
      const room = await markedRoom(relay, 'ephemeral');
      assert.ok(isStored(relay, 'ephemeral'));
      await end(room);
      await expectErased(relay, 'ephemeral');
    });
  }

  test('when it expires with nobody connected', { 'rooms.retention': '2s' }, async (relay) => {
    const host = await create(relay, { name: 'ephemeral' });
    await fill(host, 1, () => 'ephemeral');
    host.drop();
    assert.ok(isStored(relay, 'ephemeral'));
    await expectErased(relay, 'ephemeral');
  });

  test('when it expired while the relay was down, and nobody asks for it', async (relay) => {
    await markedRoom(relay, 'ephemeral');
    await relay.kill();
    assert.ok(isStored(relay, 'ephemeral'));
    await relay.start({ settings: { 'rooms.retention': '1s' } });
    await expectErased(relay, 'ephemeral');
  });

  test('when the relay was killed right after the close', async (relay) => {
    const room = await markedRoom(relay, 'ephemeral');
    assert.ok(isStored(relay, 'ephemeral'));
    await close(room);
    await relay.restart();
    await expectErased(relay, 'ephemeral');
  });

  test('when the relay was stopped right after the close', async (relay) => {
    const room = await markedRoom(relay, 'ephemeral');
    assert.ok(isStored(relay, 'ephemeral'));
    await close(room);
    await relay.stop();
    await relay.start();
    await expectErased(relay, 'ephemeral');
  });

  test('when it had long shared pages with rooms that live on', async (relay) => {
    const marks = Array.from({ length: 20 }, (_, index) => (index % 2 ? 'lasting' : 'ephemeral'));
    const hosts = await times(marks.length, () => create(relay));
    // Rooms that grow between two filings are moved about, which leaves copies behind.
    for (const repeats of [3, 40]) {
      await times(marks.length, (index) =>
        fill(hosts[index], 5, () => marks[index].repeat(repeats + index)),
      );
      await sleep(600);
    }
    await relay.stop();
    assert.ok(fs.readFileSync(relay.path('data', 'hangar.db')).includes('ephemeral'));
    await relay.start();

    for (const [index, old] of hosts.entries()) {
      if (marks[index] === 'ephemeral') await close({ host: await resume(relay, old, 10) });
    }
    await expectErased(relay, 'ephemeral');
    assert.deepEqual(await (await resume(relay, hosts[1])).drain(), hosts[1].received.slice(1));
  });
});
