import { Engine } from './engine.js';
import { Hangar } from './hangar.js';
import type { Socket } from './room.js';

export * from './common.js';

/** `wasm` is where hangar.wasm is served, if a bundler has moved it from beside this file. */
export async function load(
  wasm: string | URL = new URL('hangar.wasm', import.meta.url),
): Promise<Hangar> {
  const engine = await Engine.instantiate(await WebAssembly.compileStreaming(fetch(wasm)));
  return new Hangar(engine, (url) => new WebSocket(url) as Socket);
}
