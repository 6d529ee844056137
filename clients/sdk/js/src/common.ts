// What the package exports on every platform.
export { HangarError } from './engine.js';
export type { CreateOptions, Hangar, JoinOptions } from './hangar.js';
export type { LocalGame, Outcome } from './local_game.js';
export type * from './requests.js';
export type { Room, RoomEvents } from './room.js';
export { type Slot, storageSlot } from './slot.js';
export type * from './views.js';
