// What this browser keeps. If it allows no storage, games go on until the page is closed.
import { type Slot, storageSlot } from 'hangar-sdk';
import { useEffect, useState } from 'preact/hooks';

const PREFIX = `hangar:${new URL('.', location.href).pathname}:`;
/** What the browser refused to keep. */
const unsaved = new Map<string, string>();

const watchers = new Set<() => void>();

const storage = {
  getItem(key: string): string | null {
    try {
      return unsaved.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(key, value);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  },
};

export function isStorageFailing(): boolean {
  return unsaved.size > 0;
}

export function slotFor(name: string): Slot {
  return storageSlot(storage, PREFIX + name);
}

export function forget(name: string): void {
  for (const key of [PREFIX + name, `${PREFIX}${name}:holder`]) {
    unsaved.delete(key);
    if (storage.getItem(key) !== null) localStorage.removeItem(key);
  }
}

export function recall<Value>(name: string, otherwise: Value): Value {
  try {
    return (JSON.parse(storage.getItem(PREFIX + name) ?? 'null') as Value | null) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name: string, value: unknown): void {
  storage.setItem(PREFIX + name, JSON.stringify(value));
}

/** State that outlasts the page, and is the same wherever the page shows it. */
export function usePreference<Value>(
  name: string,
  otherwise: Value,
): [Value, (value: Value) => void] {
  const [, setChanges] = useState(0);
  useEffect(() => {
    const redraw = (): void => {
      setChanges((changes) => changes + 1);
    };
    watchers.add(redraw);
    return () => {
      watchers.delete(redraw);
    };
  }, []);
  const set = (value: Value): void => {
    remember(name, value);
    setChanges((changes) => changes + 1);
    for (const redraw of watchers) redraw();
  };
  return [recall(name, otherwise), set];
}
