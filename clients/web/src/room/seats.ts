// The seats that this browser holds. Each has a slot of its own, so two tabs can sit in one room.
import type { Room, Slot } from 'hangar-sdk';
import { hangar, randomHex, server } from '../engine.js';
import { go } from '../route.js';
import { forget, recall, remember, slotFor } from '../storage.js';
import type { Game } from '../ui/emblem.js';

interface KnownSeat {
  id: string;
  game: string;
  room: string;
  code: string | null;
}

/** Browsers give a site about 5 MB. The seat that was used longest ago goes first. */
const MAX_SEATS = 12;
/** A room on its way from the page that entered it to the page that shows it. */
const entering = new Map<string, Room>();

export function knownSeats(): KnownSeat[] {
  return recall<KnownSeat[]>('seats', []);
}

export function noteSeat(seat: KnownSeat): void {
  const seats = [seat, ...knownSeats().filter(({ id }) => id !== seat.id)];
  for (const { id } of seats.splice(MAX_SEATS)) forget(`seat:${id}`);
  remember('seats', seats);
}

export function dropSeat(id: string): void {
  forget(`seat:${id}`);
  remember(
    'seats',
    knownSeats().filter((seat) => seat.id !== id),
  );
}

function enter(
  open: (options: { server: string; name: string; slot: Slot }) => Room,
  replace: boolean,
): void {
  const id = randomHex(6);
  entering.set(id, open({ server, name: recall('name', ''), slot: slotFor(`seat:${id}`) }));
  noteSeat({ id, game: entering.get(id)?.view.game ?? '', room: '', code: null });
  go(`seat/${id}`, { replace });
}

// These three throw a HangarError.

export function hostRoom(game: Game): void {
  enter((options) => hangar.create<string>({ ...options, game }), false);
}

/** A link is taken out of the history, so that "back" does not ask for a second seat. */
export function joinRoom(codeOrLink: string, { replace = false } = {}): void {
  enter((options) => hangar.join(codeOrLink, options), replace);
}

export function openSeat(id: string): Room {
  const room = entering.get(id) ?? hangar.resume(slotFor(`seat:${id}`));
  entering.delete(id);
  return room;
}
