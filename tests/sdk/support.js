// The package as `npm run build` lays it out, and common steps of its tests.
import { load } from '../../build/sdk/node.js';
import { eventually, within } from '../e2e/support/index.js';

export { fileSlot, HangarError, storageSlot } from '../../build/sdk/node.js';
export const hangar = await load();

/** Hangs up when the test is over, since a room would otherwise reconnect for ever. */
export function keep(relay, room) {
  relay.defer(() => room.suspend());
  return room;
}

export function seated(relay, room) {
  return within(keep(relay, room).ready(), 'a seat');
}

/** A list that grows by one field of each such event. */
export function collect(room, name, field) {
  const values = [];
  room.on(name, (event) => values.push(event[field]));
  return values;
}

export async function endingOf(room) {
  return (await eventually(() => room.view.ended, 'the seat to end')).code;
}

/** A stand-in for `localStorage`. */
export function memoryStorage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}
