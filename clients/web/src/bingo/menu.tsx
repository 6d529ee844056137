import type { CardBalls } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { hangar } from '../engine.js';
import { HostRoom } from '../room/join.js';
import { formatNumber, t } from '../text/index.js';
import { Choice, NumberField } from '../ui/controls.js';
import { Tile } from '../ui/emblem.js';
import { Page } from '../ui/page.js';
import { BingoRules, cardBalls, nameOfPattern } from './parts.js';

function Planner(): VNode {
  const [balls, setBalls] = useState<CardBalls>(90);
  const [tickets, setTickets] = useState(20);
  const [seconds, setSeconds] = useState(10);
  const { calls } = hangar.call('bingo.plan', { balls, tickets });
  return (
    <section class="card stack">
      <h2>{t.bingo.planner}</h2>
      <Choice label={t.bingo.balls} options={cardBalls} value={balls} onChange={setBalls} />
      <div class="row fields">
        <NumberField
          label={t.bingo.cardsInPlay}
          value={tickets}
          max={1_000_000}
          onChange={setTickets}
        />
        <NumberField
          label={t.bingo.secondsPerCall}
          value={seconds}
          max={600}
          onChange={setSeconds}
        />
      </div>
      <table class="plan" aria-live="polite">
        <thead>
          <tr>
            <th>{t.bingo.onAverage}</th>
            <th>{t.bingo.calls}</th>
            <th>{t.bingo.minutes}</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(calls).map(([pattern, mean]) => (
            <tr key={pattern}>
              <th scope="row">{nameOfPattern(pattern, balls)}</th>
              <td>{formatNumber(mean)}</td>
              <td>{formatNumber((mean * seconds) / 60)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function BingoMenu(): VNode {
  return (
    <Page title={t.bingo.title} theme="bingo">
      <Tile game="bingo" route="bingo/caller" title={t.bingo.caller} pitch={t.bingo.callerPitch} />
      <a class="button" href="#bingo/cards">
        {t.bingo.cards}
      </a>
      <HostRoom game="bingo" heading={t.bingo.hall} pitch={t.bingo.hallPitch} />
      <Planner />
      <BingoRules />
    </Page>
  );
}
