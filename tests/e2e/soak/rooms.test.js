import assert from 'node:assert/strict';
import { abandonRooms } from '../support/crowd.js';
import { WITH_METRICS, metrics } from '../support/http.js';
import {
  assertFields,
  create,
  eventually,
  fill,
  join,
  resume,
  sleep,
  suite,
} from '../support/index.js';
import { bytesOnDisk, inMib, residentBytes } from '../support/system.js';

const CODES = 90_000;
// However slow the machine, no room is empty for long enough to lose its code until the restart.
const settings = { ...WITH_METRICS, 'limits.creates_per_hour': 0, 'rooms.presence_timeout': '1h' };

const joinByCode = (relay, member, code) => join(relay, member, { room: null, code });

suite('more rooms than codes', { backends: ['disk'], settings }, (test) => {
  test('exist at once, and one that has lost its code still resumes', async (relay, context) => {
    const report = (when) =>
      context.diagnostic(
        `${when}: ${inMib(residentBytes(relay))} MiB resident, ${inMib(bytesOnDisk(relay))} on disk`,
      );
    const occupied = await create(relay);
    const oldest = await create(relay, { seats: 3 });
    const entries = await fill(oldest, 3);
    oldest.drop();
    const closed = await create(relay);
    closed.send({ op: 'close' });
    await closed.expectClosed('host');
    await sleep(5);

    // The freed code rests until it is the only one left.
    const codes = await abandonRooms(relay, CODES - 3);
    const taken = [occupied, oldest, closed].map(({ welcome }) => welcome.code);
    assert.equal(new Set([...codes, ...taken].filter(Boolean)).size, CODES);
    assertFields((await create(relay)).welcome, { code: closed.welcome.code });
    const codeless = await create(relay);
    assertFields(codeless.welcome, { code: null });
    await join(relay, codeless);
    report('90,001 rooms');

    await relay.restart({ settings: { 'rooms.presence_timeout': '2s' } });
    await resume(relay, occupied);
    await sleep(2000);
    const heir = await create(relay, { seats: 3 });
    assertFields(heir.welcome, { code: oldest.welcome.code });
    const inherited = await abandonRooms(relay, 998);
    assert.equal(new Set(inherited.filter(Boolean)).size, 998);
    assert.ok(!inherited.includes(occupied.welcome.code));

    for (const restart of [false, true]) {
      if (restart) await relay.restart();
      await eventually(async () => (await metrics(relay)).hangar_rooms === 91_000, '91,000 rooms');
      const back = await resume(relay, oldest);
      assertFields(back.welcome, { room: oldest.welcome.room, code: null });
      await back.expectAll(entries);
      await (await join(relay, oldest)).expectAll(entries);
      const stranger = await joinByCode(relay, heir, oldest.welcome.code);
      assertFields(stranger.welcome, { room: heir.welcome.room, last: 0 });
    }
    report('91,000 rooms after a restart');
  });
});
