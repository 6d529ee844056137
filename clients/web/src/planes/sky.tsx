// A Planes board: the planes are a picture, and the cells lie over it.
import type { Cell, Facing, Outline, Plane, Sky } from 'hangar-sdk';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '../text/index.js';
import { PLANE_SHAPE } from '../ui/emblem.js';
import { cellName, columnName, Grid, type GridCell, upTo } from '../ui/grid.js';

export const SIZE = 10;
export const facings: Facing[] = ['up', 'right', 'down', 'left'];

export const rowOf = (cell: Cell): number => Math.floor(cell / SIZE);
export const columnOf = (cell: Cell): number => cell % SIZE;
export const nameOfCell = (cell: Cell): string => cellName(cell, SIZE);

export function Silhouette({ plane, look = '' }: { plane: Plane; look?: string }): VNode {
  const place = `translate(${columnOf(plane.head) + 0.5}px, ${rowOf(plane.head) + 0.5}px)`;
  return (
    <g
      class={`plane ${look}`}
      style={{ transform: `${place} rotate(${90 * facings.indexOf(plane.facing)}deg)` }}
    >
      <path class="footprint" d="M-.5-.5h1v1h2v1h-2v1h1v1h-3v-1h1v-1h-2v-1h2z" />
      <path class="hull" d={PLANE_SHAPE} />
      <ellipse class="cockpit" cy=".1" rx=".15" ry=".26" />
    </g>
  );
}

/** The letters and numbers around a board. */
export function Frame({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="frame">
      <div class="letters" aria-hidden="true">
        {upTo(SIZE).map((column) => (
          <span key={column}>{columnName(column)}</span>
        ))}
      </div>
      <div class="numbers" aria-hidden="true">
        {upTo(SIZE).map((row) => (
          <span key={row}>{row + 1}</span>
        ))}
      </div>
      <div class="sky">{children}</div>
    </div>
  );
}

interface Props {
  sky: Sky;
  title: string;
  pending?: Cell | null;
  /** The chance of a head in each cell. */
  odds?: number[];
  onShoot?: (cell: Cell) => void;
}

const covers = (outlines: Outline[], cell: Cell): boolean =>
  outlines.some(({ cells }) => cells.includes(cell));

function SkyBoard({ sky, title, pending = null, odds, onShoot }: Props): VNode {
  const highest = Math.max(...(odds ?? [0]));
  const describe = (cell: Cell): GridCell => {
    const shot = sky.shots.find((fired) => fired.cell === cell);
    const latest = cell === sky.shots.at(-1)?.cell && pending === null ? 'latest' : '';
    if (shot)
      return {
        state: t.planes.answers[shot.answer],
        class: `${shot.answer} ${latest}`,
        disabled: true,
      };
    if (cell === pending)
      return { state: t.planes.cells.pending, class: 'pending', disabled: true };
    if (covers(sky.wrecks, cell)) return { state: t.planes.cells.wreck, disabled: true };
    if (covers(sky.planes, cell)) return { state: t.planes.cells.plane };
    const chance = odds?.[cell] ?? 0;
    if (chance === 0) return { state: t.planes.cells.open };
    const percent = chance < 0.005 ? '<1' : String(Math.round(100 * chance));
    return { state: t.planes.cells.chance(percent), content: percent, heat: chance / highest };
  };
  const flying = sky.planes.filter(({ head }) => !sky.wrecks.some((wreck) => wreck.head === head));
  return (
    <section class={`board ${onShoot ? 'armed' : ''}`}>
      <h2>
        {title} <small>{t.planes.planesDown(sky.wrecks.length)}</small>
      </h2>
      <Frame>
        <svg viewBox="0 0 10 10" aria-hidden="true">
          {flying.map((plane) => (
            <Silhouette key={`flying ${plane.head}`} plane={plane} />
          ))}
          {sky.wrecks.map((plane) => (
            <Silhouette key={plane.head} plane={plane} look="wreck" />
          ))}
        </svg>
        <Grid size={SIZE} label={title} cell={describe} onPick={onShoot} />
      </Frame>
    </section>
  );
}

interface BattleProps extends Omit<Props, 'sky' | 'title'> {
  own: Sky;
  theirs: Sky;
}

export function Battle({ own, theirs, ...aiming }: BattleProps): VNode {
  return (
    <div class="battle">
      <SkyBoard sky={theirs} title={t.planes.theirSky} {...aiming} />
      <SkyBoard sky={own} title={t.planes.ownSky} />
    </div>
  );
}

/** The last shot of each side, in words. */
export function lastExchange({ own, theirs }: { own: Sky; theirs: Sky }): string {
  const [fired, taken] = [theirs.shots.at(-1), own.shots.at(-1)];
  return [
    fired && t.planes.youShot(nameOfCell(fired.cell), t.planes.answers[fired.answer]),
    taken && t.planes.theyShot(nameOfCell(taken.cell), t.planes.answers[taken.answer]),
  ]
    .filter(Boolean)
    .join(' ');
}
