declare module 'hangar.wasm' {
  /** Relative to the script. */
  const address: string;
  export default address;
}
