import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Only a failing test waits this long, so it is sized for a sanitized build on a busy machine. */
export const PATIENCE_MS = 30_000;

/** Settles as `promise` does, or rejects when patience runs out. `what` ends "waiting for". */
export function within(promise, what) {
  // Made here so that its stack points at the test.
  const error = new Error(`timed out waiting for ${what}`);
  let timer;
  const deadline = new Promise((_, reject) => {
    timer = setTimeout(reject, PATIENCE_MS, error);
  });
  return Promise.race([promise, deadline]).finally(() => clearTimeout(timer));
}

/** Calls `attempt` until it gives a truthy value, and returns that value. */
export async function eventually(attempt, what, intervalMs = 10) {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const result = await attempt();
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(intervalMs);
  }
}

/**
 * Starts a stopwatch that can only assert a lower bound: load makes things late, never early.
 * Start it before the action that starts the relay's own timer.
 */
export function stopwatch() {
  const started = performance.now();
  const roundingMs = 50;
  return {
    assertAtLeast(ms) {
      const elapsed = Math.round(performance.now() - started);
      if (elapsed < ms - roundingMs) throw new Error(`came after ${elapsed} ms, not ${ms} or more`);
    },
  };
}
