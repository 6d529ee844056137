// Times the engine in WebAssembly through the SDK, JSON included, at the worst of many positions:
//
//   scripts/build && node tests/bench/wasm.js
import { load } from '../../build/sdk/node.js';

const hangar = await load();

/** The least of three runs, since whatever else the machine does can only add to a time. */
function milliseconds(work) {
  const once = () => {
    const began = performance.now();
    work();
    return performance.now() - began;
  };
  return Math.min(once(), once(), once());
}

/** Every position of games by the easy bot and by the expert, so both off its book and on it. */
function* positions() {
  for (let seed = 0; seed < 150; seed++) {
    const { fleet } = hangar.call('planes.random_fleet', { seed });
    const level = seed % 3 === 0 ? 'expert' : 'easy';
    for (let shots = []; shots.filter(({ answer }) => answer === 'down').length < 3;) {
      yield shots;
      const { cell } = hangar.call('planes.next_shot', { level, shots, seed: 0 });
      shots = [...shots, hangar.call('planes.answer', { fleet, cell })];
    }
  }
}

const all = [...positions()];
const worst = (work) => Math.max(...all.map((shots) => milliseconds(() => work(shots))));
const report = (name, time) => console.log(name.padEnd(24), time.toFixed(3).padStart(8), 'ms');

console.log(`${all.length} positions`);
report(
  'odds map, worst',
  worst((shots) => hangar.call('planes.odds', { shots })),
);
for (const level of ['hard', 'expert']) {
  report(
    `${level} move, worst`,
    worst((shots) => hangar.call('planes.next_shot', { level, shots, seed: 0 })),
  );
}
