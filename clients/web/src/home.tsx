import type { VNode } from 'preact';
import { JoinByCode } from './room/join.js';
import { knownSeats } from './room/seats.js';
import { t, titleOf } from './text/index.js';
import { games, Tile } from './ui/emblem.js';
import { Page } from './ui/page.js';

export function Home(): VNode {
  const seats = knownSeats();
  return (
    <Page title="Hangar" home>
      <p class="tagline">{t.home.tagline}</p>
      <nav class="tiles" aria-label={t.home.games}>
        {games.map((game) => (
          <Tile key={game} game={game} route={game} title={t[game].title} pitch={t[game].pitch} />
        ))}
      </nav>
      <JoinByCode />
      {seats.length > 0 && (
        <section class="card stack">
          <h2>{t.home.yourRooms}</h2>
          {seats.map(({ id, game, code }) => (
            <a key={id} class="button" href={`#seat/${id}`}>
              {titleOf(game)} {code}
            </a>
          ))}
        </section>
      )}
    </Page>
  );
}
