import type { Balls, CallerView, CardBalls } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hangar } from '../engine.js';
import { Local, type Playing } from '../local.js';
import { t } from '../text/index.js';
import { Choice, Confirm } from '../ui/controls.js';
import { Page } from '../ui/page.js';
import { CallOrder, nameOfPattern, Ticket } from './parts.js';
import { Stage } from './stage.js';

const allBalls: Balls[] = [75, 90, 99];

function CardCheck({ calls, balls }: CallerView & { balls: CardBalls }): VNode {
  const [name, setName] = useState('');
  const [, set, number] = /^\s*(\d{1,9})\D+(\d{1,9})\s*$/.exec(name) ?? [];
  const card =
    set &&
    hangar.call('bingo.check', {
      balls,
      set: Number(set),
      number: Number(number),
      calls: calls.map(({ ball }) => ball),
    });
  return (
    <section class="card stack">
      <h2>{t.bingo.check}</h2>
      <label class="field">
        {t.bingo.cardNumber}
        <input
          value={name}
          placeholder="4711-3"
          autocomplete="off"
          onInput={(event) => {
            setName(event.currentTarget.value);
          }}
        />
      </label>
      {card && <Ticket rows={card.rows} name={t.bingo.cardName(name.trim())} calls={calls} />}
      <div role="status">
        {card &&
          Object.entries(card.completed_at).map(([pattern, call]) => (
            <p key={pattern} class="row spread">
              {nameOfPattern(pattern, balls)}
              {call === null ? (
                <span class="quiet">{t.bingo.notComplete}</span>
              ) : (
                <strong>✓ {t.bingo.atCall(call)}</strong>
              )}
            </p>
          ))}
      </div>
    </section>
  );
}

function Caller({ view, act }: Playing<'caller'>): VNode {
  const [games, setGames] = useState(0);
  const { balls, calls } = view ?? { balls: 90, calls: [] };
  const begin = (count: Balls): void => {
    act({ do: 'begin', balls: count });
    setGames(games + 1);
  };
  const call = (): void => {
    if (!view) act({ do: 'begin', balls });
    act({ do: 'call' });
  };
  return (
    <>
      <Stage
        balls={balls}
        calls={calls}
        canCall={calls.length < balls}
        onCall={call}
        interruptions={games}
      >
        {calls.length > 0 && (
          <Confirm
            question={t.bingo.resetSure}
            onConfirm={() => {
              begin(balls);
            }}
          >
            {t.bingo.reset}
          </Confirm>
        )}
      </Stage>
      <div class="columns">
        {calls.length === 0 ? (
          <div class="card">
            <Choice label={t.bingo.balls} options={allBalls} value={balls} onChange={begin} />
          </div>
        ) : (
          <CallOrder calls={calls} />
        )}
        {balls !== 99 && <CardCheck balls={balls} calls={calls} />}
      </div>
    </>
  );
}

export function BingoCaller(): VNode {
  return (
    <Page title={t.bingo.title} theme="bingo projector" back="bingo" wide>
      <Local kind="caller">{(playing) => <Caller {...playing} />}</Local>
    </Page>
  );
}
