import type { VNode } from 'preact';

export const games = ['planes', 'lights', 'bingo'] as const;
export type Game = (typeof games)[number];

export function isGame(name: string): name is Game {
  return (games as readonly string[]).includes(name);
}

/** A plane that faces up, in cells, with the middle of its head at the origin. */
export const PLANE_SHAPE =
  'M0-.44C.26-.36.34 0 .34.6L2.3.86Q2.46 1.1 2.3 1.32H.34L.2 2.68 1.28 2.9Q1.42 3.14 1.28 3.34H-1.28Q-1.42 3.14-1.28 2.9L-.2 2.68-.34 1.32H-2.3Q-2.46 1.1-2.3.86L-.34.6C-.34 0-.26-.36 0-.44Z';

const pictures: Record<Game, VNode> = {
  planes: <path d={PLANE_SHAPE} transform="translate(3 3) rotate(40) translate(0 -1.4)" />,
  lights: (
    <g>
      {[0, 1, 2, 3, 4, 5, 6, 7, 8].map((cell) => (
        <rect
          key={cell}
          x={0.7 + 1.6 * (cell % 3)}
          y={0.7 + 1.6 * Math.floor(cell / 3)}
          width="1.4"
          height="1.4"
          rx=".35"
          opacity={cell % 2 === 1 || cell === 4 ? 1 : 0.3}
        />
      ))}
    </g>
  ),
  bingo: (
    <g>
      <circle cx="3" cy="3" r="2.4" opacity=".35" />
      <circle cx="3" cy="3" r="1.6" />
      <path d="M2.4 2.3h1.2L2.8 3.8" class="engraved" />
    </g>
  ),
};

export function Emblem({ game }: { game: Game }): VNode {
  return (
    <svg class="emblem" viewBox="0 0 6 6" aria-hidden="true">
      {pictures[game]}
    </svg>
  );
}

interface TileProps {
  game: Game;
  route: string;
  title: string;
  pitch: string;
}

/** A large link in a game's colours. */
export function Tile({ game, route, title, pitch }: TileProps): VNode {
  return (
    <a class={`tile ${game}`} href={`#${route}`}>
      <Emblem game={game} />
      <span>
        <strong>{title}</strong>
        {pitch}
      </span>
    </a>
  );
}
