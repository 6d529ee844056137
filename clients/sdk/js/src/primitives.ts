// What the engine takes from its host, in the order of clients/sdk/wasm/crypto_imports.cpp.
import { chacha20poly1305 } from '@noble/ciphers/chacha';
import { x25519 } from '@noble/curves/ed25519';
import { hmac } from '@noble/hashes/hmac';
import { sha256 } from '@noble/hashes/sha2';
import { randomBytes } from '@noble/hashes/utils';
import { base64urlnopad, hex, utf8 } from '@scure/base';

/** It throws for an input that it refuses. */
type Primitive = (first: Uint8Array, second: Uint8Array, third: Uint8Array) => Uint8Array;

export const primitives: Primitive[] = [
  () => randomBytes(32),
  (message) => sha256(message),
  (key, message) => hmac(sha256, key, message),
  (secretKey, publicKey) => x25519.scalarMult(secretKey, publicKey),
  (plain, key, nonce) => chacha20poly1305(key, nonce).encrypt(plain),
  (sealed, key, nonce) => chacha20poly1305(key, nonce).decrypt(sealed),
  (bytes) => utf8.decode(base64urlnopad.encode(bytes)),
  (text) => base64urlnopad.decode(String.fromCharCode(...text)),
  (bytes) => utf8.decode(hex.encode(bytes)),
  (text) => hex.decode(String.fromCharCode(...text)),
];
