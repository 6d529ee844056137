export { assertFields } from './client.js';
export { Program, ROOT } from './program.js';
export { DEFAULT_LIMITS, variableFor } from './relay.js';
export * from './rooms.js';
export { suite } from './suite.js';
export { eventually, sleep, stopwatch, within } from './wait.js';
