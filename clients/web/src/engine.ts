import { type Hangar, load } from 'hangar-sdk';
import wasm from 'hangar.wasm';

/** Set before anything is drawn. */
export let hangar: Hangar;

/** The relay that served this page, under whatever path it did. */
export const server = new URL('.', location.href).href;

export async function startEngine(): Promise<void> {
  hangar = await load(new URL(wasm, import.meta.url));
}

export function randomHex(bytes: number): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}
