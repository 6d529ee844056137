/** Where one game is saved. A save holds the seat's token and the game's secrets. */
export interface Slot {
  load(): string | null;
  /** It must have stored the text when it returns, or throw. */
  save(text: string): void;
  /** False once another client has loaded the slot, so that this one's game is out of date. */
  isCurrent?(): boolean;
}

/** A slot in `localStorage` or `sessionStorage`. Of two tabs, the last to load it has it. */
export function storageSlot(storage: Pick<Storage, 'getItem' | 'setItem'>, key: string): Slot {
  const holderKey = `${key}:holder`;
  const self = Math.random().toString(36).slice(2);
  return {
    load() {
      const text = storage.getItem(key);
      if (text !== null) storage.setItem(holderKey, self);
      return text;
    },
    save(text) {
      storage.setItem(key, text);
    },
    isCurrent: () => (storage.getItem(holderKey) ?? self) === self,
  };
}
