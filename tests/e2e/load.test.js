import assert from 'node:assert/strict';
import { Program, suite } from './support/index.js';

function load(server, ...args) {
  const brief = ['--rooms=3', '--seconds=0.2', '--warm-up=0', '--json'];
  return new Program('hangar-load', [...args, `--server=${server.url}`, ...brief]).end();
}

suite('hangar-load', { backends: ['disk'] }, (test) => {
  for (const [args, figure] of [
    [['turns'], 'move_cpu_us'],
    [['turns', '--lazy', '--burst=16', '--bytes=2048'], 'move_cpu_us'],
    [['turns', '--chat', '--rate=100'], 'delay_median_ms'],
    [['hall', '--seats=5'], 'delivery_cpu_us'],
    [['idle', '--history=1'], 'resident_mb'],
    [['resume', '--history=320', '--burst=16'], 'resume_cpu_us'],
  ]) {
    test(`measures ${args.join(' ')}`, async (relay) => {
      const run = await load(relay, ...args, `--pid=${relay.program.pid}`);
      assert.equal(run.status, 0, run.stderr);
      assert.ok(JSON.parse(run.stdout)[figure] > 0, run.stdout);
    });
  }

  for (const [fault, mark] of [
    ['lost', '@000000003'],
    ['doubled', '@000000001'],
  ]) {
    test(`fails when a move is ${fault}`, async (relay) => {
      const proxy = await relay.frameProxy((frame) => {
        if (frame.op === 'msg' && frame.seq === 2) frame.data = mark;
      });
      const run = await load(proxy, 'idle', '--history=2');
      assert.equal(run.status, 1);
      assert.match(run.stderr, /heard move \d after move 1/);
    });
  }

  test('names the limit that it ran into', { 'limits.creates_per_hour': 1 }, async (relay) => {
    const run = await load(relay, 'turns');
    assert.equal(run.status, 1);
    assert.match(run.stderr, /the relay said .*rate_limited/);
  });
});
