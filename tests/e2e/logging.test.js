import assert from 'node:assert/strict';
import { RawClient, upgradeRequest } from './support/http.js';
import { admit, ask, create, expectOnAll, fill, resume, suite, times } from './support/index.js';
import { setLimit } from './support/system.js';

const linesOf = (relay) => relay.log.split('\n').slice(0, -1);

/** Uses every command, rightly and wrongly, with "hush" in each private field. Gives the tokens. */
async function confide(relay) {
  const host = await create(relay, { name: 'hush Ana', seats: 3 });
  const guest = await admit(relay, [host], { name: 'hush Dan', retry_key: 'hush'.repeat(5) });
  const { token } = host.welcome;
  await expectOnAll([host, guest], host.post('hush data'));
  guest.send({ op: 'chat', text: 'hush chat' });
  await expectOnAll([host, guest], { op: 'chat' });

  await host.expectRefusal({ op: 'send', id: 2, data: 'hush'.repeat(1000) }, 'too_large');
  await host.expectRefusal({ op: 'chat', text: 'hush\n' }, 'bad_request');
  await host.expectRefusal('{"op":"send","data":"hush', 'bad_request');
  await host.expectRefusal(Buffer.from('hush'), 'bad_request');
  await ask(relay, { op: 'resume', token, after: 99 });
  await ask(relay, { op: 'resume', token: `${token}hush` });
  await ask(relay, { op: 'hush' });
  const leaver = await relay.connect();
  leaver.socket.close(1000, 'hush');
  await leaver.readToEnd();
  const asker = await RawClient.connect(relay);
  asker.socket.write(`GET /hush?token=${token} HTTP/1.1\r\nCookie: hush\r\n\r\n`);
  await asker.isHungUpOn();
  asker.socket.destroy();

  const lift = setLimit(relay, 'fsize', 0);
  host.post('hush, and refused');
  await host.expectEnd(1013);
  lift();
  const back = await resume(relay, host, 1);
  back.send({ op: 'start', round: 1 }, { op: 'lock', locked: true }, { op: 'kick', seat: 1 });
  back.send({ op: 'close' });
  await back.readToEnd();
  return [token, guest.welcome.token];
}

/** Each is a way in which a client might try to have a line written. */
const NUISANCES = [
  (relay) => assert.rejects(relay.connect({ origin: 'https://elsewhere.example' })),
  (relay) => ask(relay, { op: 'create', game: 'test' }),
  (relay) => ask(relay, { op: 'join', code: 10_000 }),
  (relay) => ask(relay, { op: 'resume', token: 'nonsense' }),
  (relay) => ask(relay, 'nonsense'),
  (relay) => ask(relay, 'x'.repeat(70_000)),
  async (relay) => (await RawClient.connect(relay)).socket.resetAndDestroy(),
  async (relay) => (await RawClient.connect(relay)).socket.end('nonsense\r\n\r\n'),
  async (relay) => (await RawClient.upgrade(relay)).socket.end('nonsense'),
];

for (const format of ['text', 'json']) {
  const settings = { 'log.format': format, 'log.level': 'debug' };
  suite(`the ${format} log, even at debug,`, { backends: ['disk'], settings }, (test) => {
    test('holds no token, name, data or chat', async (relay) => {
      const tokens = await confide(relay);
      await relay.stop();
      assert.match(relay.log, /\bdebug\b/);
      assert.match(relay.log, /the store cannot/);
      for (const secret of ['hush', ...tokens.map((token) => token.slice(-12))]) {
        assert.ok(!relay.log.includes(secret), `${secret} is logged`);
      }
    });

    test('cannot be flooded', async (relay) => {
      const started = performance.now();
      const host = await create(relay);
      await fill(host, 500);
      for (const nuisance of NUISANCES) await times(100, () => nuisance(relay));
      await relay.stop();
      // Any one nuisance that had its line each time would add 100.
      const periods = Math.ceil((performance.now() - started) / 10_000);
      const lines = linesOf(relay).length;
      assert.ok(lines < 100 * periods, `${lines} lines were logged`);
    });

    test('keeps its form whatever a client has it quote', async (relay) => {
      const client = await RawClient.connect(relay);
      const origin = `https://"\\\t\u009b\u2028{}%s\xff${'x'.repeat(9000)}`;
      client.socket.write(upgradeRequest({ Origin: origin }));
      await client.isHungUpOn();
      client.socket.destroy();
      await relay.stop();

      assert.match(relay.log, /allowed_origins/);
      for (const line of linesOf(relay)) {
        const { time, level, message } =
          format === 'json'
            ? JSON.parse(line)
            : line.match(/^(?<time>\S+) (?<level>\w+): (?<message>.*)$/).groups;
        assert.equal(new Date(time).toISOString(), time);
        assert.match(level, /^(debug|info|warn(ing)?|error)$/);
        assert.match(message, /^[^\p{Cc}\u2028]{1,300}$/u);
      }
    });
  });
}
