/** Where one game is saved. A save holds the seat's token and the game's secrets. */
export interface Slot {
  /** Whoever calls this takes the slot over. */
  load(): string | null;
  /** It must have stored the text when it returns, or throw. */
  save(text: string): void;
  /** False once another client has loaded the slot, so that this one's game is out of date. */
  isCurrent?(): boolean;
}

/** The part of a browser's Storage that is used. */
interface Store {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

/** A slot under `key`, whose last loader leaves its mark under `holderKey`. */
export function markedSlot(store: Store, key: string, holderKey: string): Slot {
  const self = Math.random().toString(36).slice(2);
  const isCurrent = (): boolean => (store.getItem(holderKey) ?? self) === self;
  return {
    load() {
      const text = store.getItem(key);
      // A mark can outlast its save, and would then stop the next game in this slot.
      if (text !== null || !isCurrent()) store.setItem(holderKey, self);
      return text;
    },
    save(text) {
      store.setItem(key, text);
    },
    isCurrent,
  };
}

/** A slot in `localStorage` or `sessionStorage`. Of two tabs, the last to load it has it. */
export function storageSlot(storage: Store, key: string): Slot {
  return markedSlot(storage, key, `${key}:holder`);
}
