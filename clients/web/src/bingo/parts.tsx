import type { Balls, Call, Card, CardBalls, Pattern } from 'hangar-sdk';
import type { VNode } from 'preact';
import { hangar } from '../engine.js';
import { formatNumber, t } from '../text/index.js';
import { upTo } from '../ui/grid.js';
import { Rules } from '../ui/page.js';

export const cardBalls: CardBalls[] = [75, 90];
const LETTERS = ['B', 'I', 'N', 'G', 'O'];
const COLOURS = 5;

export function nameOfPattern(pattern: string, balls: Balls): string {
  return pattern === 'full' && balls === 90
    ? t.bingo.fullHouse
    : t.bingo.patterns[pattern as Pattern];
}

/** The latest call, large, and the four before it. */
export function Balls({ calls, balls }: { calls: Call[]; balls: Balls }): VNode {
  const latest = calls.at(-1);
  const colourOf = ({ ball }: Call): string =>
    `colour-${Math.floor(((ball - 1) * COLOURS) / balls)}`;
  return (
    <div class="balls">
      <div role="status">
        <p key={latest?.ball} class={`ball current ${latest ? colourOf(latest) : ''}`}>
          {latest && balls === 75 && <small>{latest.name.slice(0, 2)}</small>}
          <b>{latest?.ball ?? '?'}</b>
        </p>
      </div>
      <div class="earlier" aria-hidden="true">
        {calls
          .slice(-5, -1)
          .reverse()
          .map((call) => (
            <p key={call.ball} class={`ball ${colourOf(call)}`}>
              <b>{call.ball}</b>
            </p>
          ))}
      </div>
    </div>
  );
}

export function CalledBoard({ calls, balls }: { calls: Call[]; balls: Balls }): VNode {
  const called = new Set(calls.map(({ ball }) => ball));
  const latest = calls.at(-1)?.ball;
  return (
    <div
      class={`called of-${balls}`}
      role="img"
      aria-label={t.bingo.calledSoFar([...called].sort((a, b) => a - b).join(', '))}
    >
      {upTo(balls).map((index) => [
        balls === 75 && index % 15 === 0 && <b key={`letter ${index}`}>{LETTERS[index / 15]}</b>,
        <span
          key={index}
          class={`${called.has(index + 1) ? 'on' : ''} ${index + 1 === latest ? 'latest' : ''}`}
        >
          {index + 1}
        </span>,
      ])}
    </div>
  );
}

export function CallOrder({ calls }: { calls: Call[] }): VNode {
  return (
    <details class="card">
      <summary>{t.bingo.order}</summary>
      <ol class="order">
        {calls.map(({ ball, name }) => (
          <li key={ball}>{name}</li>
        ))}
      </ol>
    </details>
  );
}

export function Ticket({
  rows,
  name,
  calls = [],
}: {
  rows: Card;
  name: string;
  calls?: Call[];
}): VNode {
  const isSquare = rows.length === LETTERS.length;
  const draw = (ball: number, column: number): VNode => {
    if (ball === 0)
      return (
        <td key={column} class={isSquare ? 'on' : 'blank'}>
          {isSquare && (
            <span role="img" aria-label={t.bingo.free}>
              ★
            </span>
          )}
        </td>
      );
    const isCalled = calls.some((call) => call.ball === ball);
    return (
      <td key={column} class={isCalled ? 'on' : ''}>
        <span>{ball}</span>
        {isCalled && <i class="spoken">, {t.bingo.called}</i>}
      </td>
    );
  };
  return (
    <table class={`ticket ${isSquare ? 'square' : ''}`}>
      <caption>{name}</caption>
      {isSquare && (
        <thead>
          <tr>
            {LETTERS.map((letter) => (
              <th key={letter}>{letter}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>{row.map(draw)}</tr>
        ))}
      </tbody>
    </table>
  );
}

export function BingoRules(): VNode {
  const { calls } = hangar.call('bingo.plan', { balls: 90 });
  return (
    <Rules>
      {[
        ...t.bingo.rules,
        t.bingo.tip(formatNumber(calls.line ?? 0), formatNumber(calls.full ?? 0)),
        t.bingo.fairPlay,
      ].map((text) => (
        <p key={text}>{text}</p>
      ))}
    </Rules>
  );
}
