import assert from 'node:assert/strict';
import { through } from './support/cluster.js';
import { range } from './support/engine.js';
import { create, eventually, gather, join, resume, suite, times } from './support/index.js';

const entriesIn = (frames) => frames.filter(({ op }) => op === 'msg');

suite('races between relays', { backends: ['nats'] }, (test) => {
  test('joins never overfill a room', async (cluster) => {
    for (let round = 0; round < 10; round++) {
      const host = await create(cluster, { seats: 4 });
      const { code, room } = host.welcome;
      const rivals = await times(12, () => cluster.connect());
      for (const [index, rival] of rivals.entries()) {
        rival.send(index % 2 ? { op: 'join', code } : { op: 'join', room });
      }
      const answers = await Promise.all(rivals.map((rival) => rival.expect({})));

      const outcomes = answers.map((answer) => answer.seat ?? answer.code);
      assert.deepEqual(outcomes.sort(), [1, 2, 3, ...Array(9).fill('room_full')]);
      assert.equal((await resume(cluster, host)).welcome.members.length, 4);
    }
  });

  test('resumes leave one connection, and the losers no say after its welcome', async (cluster) => {
    for (let round = 0; round < 10; round++) {
      const [host, guest] = await gather(cluster, 2);
      const rivals = await times(6, () => cluster.connect());
      // Every rival's ids interleave with the others', so a late one would not pass for a repeat.
      const sendsOf = (index) =>
        range(20, 1).map((step) => ({ op: 'send', id: 10 * step + index, data: `${index}` }));
      for (const [index, rival] of rivals.entries()) {
        rival.send({ op: 'resume', token: guest.welcome.token }, ...sendsOf(index), { op: 'ping' });
      }
      for (const rival of rivals) {
        for (let frame; (frame = await rival.next()) && frame.op !== 'pong';);
      }
      await guest.readToEnd();
      host.send({ op: 'close' });
      const log = entriesIn((await host.readToEnd()).frames);
      for (const rival of rivals) await rival.readToEnd();

      const endings = rivals.map((rival) => rival.received.at(-1).reason);
      assert.deepEqual([...endings].sort(), ['host', ...Array(5).fill('replaced')]);
      const winner = endings.indexOf('host');
      const [welcome, ...frames] = rivals[winner].received;
      assert.deepEqual(entriesIn(frames), log);
      assert.deepEqual(
        log.slice(welcome.last).map(({ id, data }) => ({ op: 'send', id, data })),
        sendsOf(winner).filter(({ id }) => id > welcome.last_id),
      );
    }
  });

  test('a relay that is farther from NATS gets its turn in a busy room', async (cluster) => {
    const [near, far] = cluster.relays;
    const slow = await cluster.natsProxy();
    await far.restart({ settings: through(slow) });
    const host = await create(near);
    const guest = await join(far, host);
    slow.delay(20);

    // The near relay always has something more to write.
    const keepBusy = () => host.post('busy');
    host.socket.on('message', keepBusy);
    range(20).forEach(keepBusy);
    guest.post('my turn');
    await eventually(() => guest.received.some(({ data }) => data === 'my turn'), 'the echo');
    host.socket.off('message', keepBusy);
  });

  test('many senders see one order, with each message once', async (cluster) => {
    const members = await gather(cluster, 9);
    const each = 60;
    const logs = await Promise.all(
      members.map(async (member) => {
        const log = [];
        const readUntil = async (isEnough) => {
          while (!isEnough()) log.push(await member.expect({ op: 'msg', seq: log.length + 1 }));
        };
        // Short bursts, so that the relays keep overtaking one another.
        while (member.lastId < each) {
          const { from, id } = range(3)
            .map(() => member.post(`${member.welcome.seat}`))
            .at(-1);
          await readUntil(() => log.at(-1)?.from === from && log.at(-1).id === id);
        }
        await readUntil(() => log.length === members.length * each);
        await member.expectNothing();
        return log;
      }),
    );

    for (const [seat, log] of logs.entries()) {
      assert.deepEqual(log, logs[0]);
      const own = log.filter(({ from, data }) => from === seat && data === `${seat}`);
      assert.deepEqual(
        own.map(({ id }) => id),
        range(each, 1),
      );
    }
  });
});
