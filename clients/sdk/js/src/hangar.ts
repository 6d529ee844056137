import { type Engine, HangarError } from './engine.js';
import { LocalGame } from './local_game.js';
import type { Calls, LocalGames } from './requests.js';
import { Room, type Socket } from './room.js';
import type { Slot } from './slot.js';

interface SeatOptions {
  /** The player's name, of up to 16 characters. */
  name?: string;
  /** Without one, the seat survives lost connections but not the end of the program. */
  slot?: Slot;
}

export interface CreateOptions<Game> extends SeatOptions {
  /** The relay, such as "wss://example.org". */
  server: string;
  /** 1 to 32 of a-z, 0-9, _ and -. Any name but planes, lights and bingo gives a plain room. */
  game: Game;
  seats?: number;
}

export interface JoinOptions<Game> extends SeatOptions {
  /** A link names its relay, and a code does not. */
  server?: string;
  /** A room of any other game is left again. Without it, the room says what is played. */
  game?: Game;
}

/** Everything here throws a HangarError for a request that is wrong. */
export class Hangar {
  readonly #engine: Engine;
  readonly #connect: (url: string) => Socket;

  /** Use `load`. */
  constructor(engine: Engine, connect: (url: string) => Socket) {
    this.#engine = engine;
    this.#connect = connect;
  }

  call<Name extends keyof Calls>(name: Name, fields: Calls[Name][0]): Calls[Name][1] {
    return this.#engine.call({ ...fields, call: name }) as Calls[Name][1];
  }

  create<Game extends string>({ slot, ...options }: CreateOptions<Game>): Room<Game> {
    return this.#sitAnew(options, slot);
  }

  join<Game extends string>(
    codeOrLink: string,
    { slot, ...options }: JoinOptions<Game> = {},
  ): Room<Game> {
    return this.#sitAnew({ ...options, join: codeOrLink }, slot);
  }

  /** A plain room tells its whole log again, so that its game can be built anew. */
  resume<Game extends string>(slot: Slot): Room<Game> {
    const saved = slot.load();
    if (saved === null) throw new HangarError('no_save', 'Nothing is saved in this slot.');
    return new Room(this.#engine.open({ saved }), this.#connect, slot);
  }

  local<Kind extends keyof LocalGames>(kind: Kind, slot?: Slot): LocalGame<Kind> {
    return new LocalGame(this.#engine.open({ local: kind, saved: slot?.load() }), slot);
  }

  #sitAnew<Game extends string>(request: object, slot?: Slot): Room<Game> {
    const table = this.#engine.open(request);
    // The slot is taken from whichever client had it for an earlier game.
    slot?.load();
    return new Room(table, this.#connect, slot);
  }
}
