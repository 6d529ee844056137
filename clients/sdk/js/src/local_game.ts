import type { Table } from './engine.js';
import type { LocalGames } from './requests.js';
import type { Slot } from './slot.js';

export interface Outcome {
  /** False if it was not the time for that. */
  done: boolean;
  /** For a hint. */
  cell?: number | null;
  /** For a tap: it solved the board in fewer taps than ever before. */
  record?: boolean;
}

/** Planes against a bot, a Lights Out puzzle, or a bingo caller. */
export class LocalGame<Kind extends keyof LocalGames> {
  readonly #table: Table;
  readonly #slot: Slot | undefined;

  /** Use `local` of a Hangar. */
  constructor(table: Table, slot?: Slot) {
    this.#table = table;
    this.#slot = slot;
  }

  /** Null until a game has begun. */
  get view(): LocalGames[Kind][1] | null {
    return (this.#table({ do: 'view' }) as { play: LocalGames[Kind][1] | null }).play;
  }

  /** If the slot refuses the save, its error is thrown, and the game has gone on all the same. */
  act(action: LocalGames[Kind][0]): Outcome {
    const { save, ...outcome } = this.#table(action) as Outcome & { save?: string };
    if (save !== undefined) this.#slot?.save(save);
    return outcome;
  }
}
