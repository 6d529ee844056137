import assert from 'node:assert/strict';
import { Program, ask, assertFields, sleep, suite, times } from '../support/index.js';
import { Ledger } from '../support/ledger.js';

const KILLS = 100;
const settings = { 'limits.creates_per_hour': 0 };

/** Mostly brief, with some runs long enough to be killed around the store's filing, after 500 ms. */
function lifetimeMs(kill) {
  return kill % 5 === 0 ? 480 + kill : 5 + ((kill * 37) % 90);
}

/** Makes rooms and closes most of them until the relay dies, noting what it has acknowledged. */
async function churn(relay, fates) {
  for (let count = 0; ; count++) {
    const client = await relay.connect().catch(() => undefined);
    client?.send({ op: 'create', game: 'test' });
    const welcome = await client?.next();
    if (!welcome) return;
    assertFields(welcome, { op: 'welcome' });
    if (count % 20 === 0) {
      const { room, code, token } = welcome;
      fates.push({ token, answer: { op: 'welcome', room, code } });
    } else {
      client.send({ op: 'close' });
      if (!(await client.next())) return;
      fates.push({ token: welcome.token, answer: { code: 'bad_token' } });
    }
    await sleep(10);
  }
}

async function expectFates(relay, fates) {
  for (const { token, answer } of fates) {
    assertFields(await ask(relay, { op: 'resume', token }), answer);
  }
}

suite('kill -9', { backends: ['disk'], settings }, (test) => {
  test(`${KILLS} times under traffic loses and doubles nothing`, async (relay, context) => {
    const ledgers = await times(6, (index) => Ledger.open(relay, index === 0 ? 2048 : 40));
    const fates = [];
    for (let kill = 1; kill <= KILLS; kill++) {
      const checked = fates.length;
      const traffic = ledgers.map(async (ledger, index) => {
        while ((await ledger.exchange(1 + index)).length === 0);
      });
      const killing = sleep(lifetimeMs(kill)).then(() => relay.kill());
      await Promise.all([...traffic, churn(relay, fates), killing]);
      if (kill % 4 === 0) {
        // Once more, somewhere in its recovery.
        const env = { HANGAR_SERVER_LISTEN: '127.0.0.1:0', HANGAR_SERVER_ADMIN_LISTEN: '' };
        const starting = new Program('hangar-server', [], { cwd: relay.folder, env });
        await sleep(kill / 4);
        assert.equal((await starting.end('SIGKILL')).status, 'SIGKILL');
      }

      await relay.start();
      await Promise.all(ledgers.map((ledger) => ledger.reconnect(relay)));
      await expectFates(relay, fates.slice(checked));
    }

    for (const ledger of ledgers) await ledger.settle();
    await expectFates(relay, fates);
    assert.equal((await relay.run({ args: ['--check-store'] })).status, 0);
    const entries = ledgers.reduce((sum, ledger) => sum + ledger.entries.length, 0);
    assert.ok(entries > 10 * KILLS && fates.length > KILLS / 2, 'there was hardly any traffic');
    context.diagnostic(`${entries} entries and ${fates.length} other rooms were checked`);
  });
});
