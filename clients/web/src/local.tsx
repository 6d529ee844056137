// A game that needs no relay, kept in this browser.
import { HangarError, type LocalGame, type LocalGames, type Outcome } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { hangar } from './engine.js';
import { forget, slotFor } from './storage.js';
import { t } from './text/index.js';

export interface Playing<Kind extends keyof LocalGames> {
  view: LocalGames[Kind][1] | null;
  act: (action: LocalGames[Kind][0]) => Outcome;
}

function open<Kind extends keyof LocalGames>(kind: Kind): LocalGame<Kind> | null {
  const slot = slotFor(kind);
  try {
    return hangar.local(kind, slot);
  } catch (error) {
    if (error instanceof HangarError) return null;
    throw error;
  }
}

interface Props<Kind extends keyof LocalGames> {
  kind: Kind;
  children: (playing: Playing<Kind>) => VNode;
}

export function Local<Kind extends keyof LocalGames>({ kind, children }: Props<Kind>): VNode {
  const [game, setGame] = useState(() => open(kind));
  const [, setMoves] = useState(0);

  // Another tab may play on in the same game, and set a record that must not be written over.
  useEffect(() => {
    const reopen = (event: StorageEvent): void => {
      if (event.key?.endsWith(`:${kind}`) && event.newValue !== null) setGame(open(kind));
    };
    addEventListener('storage', reopen);
    return () => {
      removeEventListener('storage', reopen);
    };
  }, [kind]);

  if (!game) {
    const discard = (): void => {
      forget(kind);
      setGame(open(kind));
    };
    return (
      <section class="card stack">
        <p role="alert">{t.endings.bad_save}</p>
        <button onClick={discard}>{t.app.discardSave}</button>
      </section>
    );
  }
  return children({
    view: game.view,
    act(action) {
      setMoves((moves) => moves + 1);
      return game.act(action);
    },
  });
}
