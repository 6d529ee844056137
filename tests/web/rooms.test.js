import assert from 'node:assert/strict';
import { meet } from './support/planes.js';
import {
  acceptInvitation,
  createRoom,
  isTold,
  isWarned,
  joinByCode,
  press,
  pressAndConfirm,
  say,
  sees,
} from './support/steps.js';
import { suite } from './support/suite.js';

suite('Rooms', (test) => {
  test('markup in a name or in chat stays text', async ({ open }) => {
    const [name, message] = ['<i>Eve</i>&amp;', '<img src=x onerror="throw 1"><i>hello</i>'];
    const host = await open();
    const { link } = await createRoom(host, 'planes');
    const guest = await acceptInvitation(await open(link), name);
    await isTold(guest, 'Waiting for the host');
    await host.getByRole('listitem').getByText(name, { exact: true }).waitFor();
    await say(guest, message);
    await isTold(host, `${name} ${message}`, 'log');
    await isTold(guest, `You ${message}`, 'log');
    await press(host, '👍');
    await isTold(guest, 'Your friend 👍', 'log');

    await press(host, 'Start');
    await press(host, 'Ready');
    await isTold(host, `${name} is placing planes`);
    for (const page of [host, guest]) assert.equal(await page.locator('img, i').count(), 0);
  });

  test('a wrong code says what to do, and the right one then works', async ({ open }) => {
    const { code } = await createRoom(await open(), 'planes');
    const page = await joinByCode(await open(), '123');
    await isWarned(page, /A code is five digits.*try again/);
    await joinByCode(page, code === '12345' ? '12346' : '12345');
    await isWarned(page, 'There is no such room. Check the code');
    await page.reload();
    await isWarned(page, 'There is no such room. Check the code');
    await page.getByRole('link', { name: 'All games' }).click();
    await joinByCode(page, code);
    await isTold(page, 'Waiting for the host to start');
  });

  test('the room of an unknown game is left again', async ({ relay, open }) => {
    const host = await relay.connect();
    host.send({ op: 'create', game: 'nim' });
    const { code } = await host.expect({ op: 'welcome' });
    await isWarned(await joinByCode(await open(), code), 'This room cannot be played here');
    await host.expect({ op: 'presence', state: 'online' });
    await host.expect({ op: 'presence', state: 'left' });
  });

  test('a full room says what to do', async ({ open }) => {
    const { link } = await meet(open);
    const late = await acceptInvitation(await open(link));
    await isWarned(late, 'This room is full. Ask your friend to create a new one');
  });

  test('a stale link and a cut one say what to do', async ({ open }) => {
    const host = await open();
    const { link } = await createRoom(host, 'lights');
    await pressAndConfirm(host, 'Leave the room');
    await host.getByRole('navigation', { name: 'Games' }).waitFor();
    const page = await acceptInvitation(await open(link.slice(0, -5)));
    await isWarned(page, 'This link is not whole. Ask your friend to send it again');
    await isWarned(await acceptInvitation(await open(link)), /no such room.*a new link/);
  });

  test('a guest is told that the host has left', async ({ open }) => {
    const { host, guest } = await meet(open);
    await sees(guest, 'In the room: 2');
    await press(host, 'Leave the room');
    await isTold(guest, 'The host has left');
  });

  test('the invitation has a QR code, and its link can be copied', async ({ open }) => {
    const page = await open('', { permissions: ['clipboard-read'] });
    const { link } = await createRoom(page, 'planes');
    assert.match(link, /\/#planes\.[\w-]{22}\.[\w-]{22}$/);
    await page.getByRole('img', { name: 'QR code' }).waitFor();
    await press(page, 'Copy');
    await sees(page, 'Copied');
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  });
});
