// hangar.wasm behind its C ABI: JSON in, JSON out.
import { primitives } from './primitives.js';

export class HangarError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
    this.name = 'HangarError';
  }
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  hangar_free(pointer: number): void;
  hangar_call(request: number, length: number): number;
  hangar_table_new(): number;
  hangar_table_call(table: number, request: number, length: number): number;
  hangar_table_free(table: number): void;
}

/** Asks one table. A failure is thrown as a HangarError. */
export type Table = (request: object) => unknown;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  readonly #exports: Exports;
  readonly #tables = new FinalizationRegistry((table: number) => {
    this.#exports.hangar_table_free(table);
  });

  private constructor(exports: Exports) {
    this.#exports = exports;
    exports._initialize();
  }

  static async instantiate(module: WebAssembly.Module): Promise<Engine> {
    const primitive = (which: number, ...places: number[]): number =>
      engine.#runPrimitive(which, places);
    // The C library imports a few system calls, and makes them only on its way to an abort.
    const system = new Proxy({}, { get: () => () => -1 });
    const instance = await WebAssembly.instantiate(module, {
      hangar: { primitive },
      wasi_snapshot_preview1: system,
    });
    const engine: Engine = new Engine(instance.exports as unknown as Exports);
    return engine;
  }

  call(request: object): unknown {
    return this.#ask(request, (pointer, length) => this.#exports.hangar_call(pointer, length));
  }

  /** The table is freed once nothing holds the function that is returned. */
  open(request: object): Table {
    const handle = this.#exports.hangar_table_new();
    const table: Table = (next) =>
      this.#ask(next, (pointer, length) =>
        this.#exports.hangar_table_call(handle, pointer, length),
      );
    this.#tables.register(table, handle);
    table({ ...request, do: 'open' });
    return table;
  }

  #memory(pointer: number, length?: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, pointer, length);
  }

  #ask(request: object, enter: (pointer: number, length: number) => number): unknown {
    const bytes = encoder.encode(JSON.stringify(request));
    const input = this.#exports.malloc(bytes.length);
    this.#memory(input).set(bytes);
    const output = enter(input, bytes.length);
    const rest = this.#memory(output);
    const answer = JSON.parse(decoder.decode(rest.subarray(0, rest.indexOf(0)))) as {
      error?: { code: string; message: string };
    };
    this.#exports.hangar_free(input);
    this.#exports.hangar_free(output);
    if (answer.error) throw new HangarError(answer.error.code, answer.error.message);
    return answer;
  }

  /** `places` holds a pointer and a length for each of three inputs, and for the output. */
  #runPrimitive(which: number, places: number[]): number {
    const at = (index: number): Uint8Array =>
      this.#memory(places[2 * index] ?? 0, places[2 * index + 1]);
    try {
      const result = (primitives[which] as (typeof primitives)[number])(at(0), at(1), at(2));
      at(3).set(result);
      return result.length;
    } catch {
      return -1;
    }
  }
}
