import assert from 'node:assert/strict';
import {
  cellsOf,
  CORNERS,
  deploy,
  enemyCell,
  inTurn,
  meet,
  playOut,
  ready,
  shoot,
  startShooting,
  VERIFIED,
} from './support/planes.js';
import {
  acceptInvitation,
  button,
  createRoom,
  isTold,
  isWarned,
  newTab,
  press,
  sees,
} from './support/steps.js';
import { siteOf, suite } from './support/suite.js';

const IMPATIENT = { settings: { 'rooms.presence_timeout': '3s' } };

async function reloadTo(page, status) {
  await isTold(page, status);
  await page.reload();
  await isTold(page, status);
}

suite('Recovering a match', (test) => {
  test('a reload at each phase comes back to it', async ({ open }) => {
    const host = await open();
    const { link } = await createRoom(host, 'planes', 'Ana');
    await reloadTo(host, 'Waiting for your friend');
    assert.equal(await host.getByLabel('Invitation link', { exact: true }).inputValue(), link);
    const guest = await acceptInvitation(await open(link), 'Bob');
    await reloadTo(guest, 'Waiting for the host to start');
    await reloadTo(host, 'Your friend is in');

    await press(host, 'Start');
    await reloadTo(guest, 'Place your planes');
    const hostsHeads = await ready(host);
    await reloadTo(host, 'Bob is placing planes');
    const guestsHeads = await ready(guest);

    const [first, second] = await inTurn(host, guest);
    const heads = first === host ? guestsHeads : hostsHeads;
    await reloadTo(first, 'Your turn');
    await shoot(first, heads[0]);
    await reloadTo(first, `The answer to ${heads[0]} comes`);
    await isTold(second, 'Your turn');
    const board = await cellsOf(second, 'Your sky');
    await reloadTo(second, 'Your turn');
    assert.deepEqual(await cellsOf(second, 'Your sky'), board);
    await shoot(second, CORNERS[0]);
    await playOut({ first, second, heads }, 1);

    await reloadTo(second, VERIFIED);
    await press(first, 'Rematch');
    await reloadTo(first, 'You have asked for a rematch');
    await press(second, 'Rematch');
    await reloadTo(first, 'Place your planes');
    await sees(first, 'Round 2 · 1 : 0');
  });

  test('a relay is killed, and a shot fired meanwhile is not lost', async ({ relay, open }) => {
    const match = await startShooting(open);
    const { first, second, heads } = match;
    await relay.kill();
    for (const page of [first, second]) await isWarned(page, 'No connection');
    await shoot(first, heads[0]);
    await relay.start();
    await shoot(second, CORNERS[0]);
    await playOut(match, 1);
    for (const page of [first, second]) assert.equal(await page.getByRole('alert').count(), 0);
  });

  test('a relay that starts on the wrong store costs no seat', async ({ relay, open }) => {
    const match = await startShooting(open);
    const pages = [match.first, match.second];
    await relay.restart({ settings: { 'storage.path': 'elsewhere' } });
    for (const page of pages) await isWarned(page, 'Your seat is no more');
    await relay.restart();
    for (const page of pages) await page.reload();
    await playOut(match);
  });

  test('a connection that goes silent is replaced', IMPATIENT, async ({ relay, open }) => {
    const proxy = await relay.proxy();
    const match = await startShooting(open, { site: siteOf(proxy) });
    const { first, second, heads } = match;
    proxy.stall();
    await shoot(first, heads[0]);
    await shoot(second, CORNERS[0]);
    await enemyCell(first, heads[0], 'plane down').waitFor();
    await playOut(match, 1);
  });

  test('two tabs of one browser play each other', async ({ open }) => {
    const host = await open();
    const { link } = await createRoom(host, 'planes', 'Ana');
    const guest = await acceptInvitation(await newTab(host, link), 'Bob');
    await press(host, 'Start');
    const match = await deploy(host, guest);
    await Promise.all([host.reload(), guest.reload()]);
    await playOut(match);
  });

  test('a second tab takes the seat, and the first waits until it is asked', async ({ open }) => {
    const match = await startShooting(open);
    const { first, second, heads } = match;
    let reconnections = 0;
    first.on('websocket', () => reconnections++);
    const tab = await newTab(first, first.url());
    await isWarned(first, 'This game is open in another tab');
    await shoot(tab, heads[0]);
    await shoot(second, CORNERS[0]);
    await isTold(tab, 'Your turn');
    assert.equal(reconnections, 0);

    await press(first, 'Play here instead');
    await isWarned(tab, 'This game is open in another tab');
    await playOut(match, 1);
    assert.equal(reconnections, 1);
  });

  test('a lost seat forfeits, and the opponent ends the match', IMPATIENT, async ({ open }) => {
    const { first, second, link } = await startShooting(open);
    assert.equal(await button(second, 'End the match').count(), 0);
    await first.evaluate(() => localStorage.clear());
    await first.reload();
    await isWarned(first, /lost seat .* forfeits/);
    await first.goto(link);
    await acceptInvitation(first);
    await isWarned(first, 'a lost seat forfeits');

    await sees(second, /^gone$/);
    await press(second, 'End the match');
    await isTold(second, 'You won!');
    await isTold(second, 'You ended the match');
  });

  test('the home page leads back to a seat after its tab was closed', async ({ relay, open }) => {
    const { host, guest, code } = await meet(open, { by: 'code' });
    const tab = await newTab(guest, siteOf(relay));
    await guest.close();
    await sees(host, /^away$/);
    await tab.getByRole('link', { name: `Planes ${code}` }).click();
    await sees(host, /^online$/);
    await press(host, 'Start');
    await isTold(tab, 'Place your planes');
  });
});
