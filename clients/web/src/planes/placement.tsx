// Placing a fleet: drag a plane to move it and tap it to turn it, or use the arrows and Enter.
import type { Facing, Outline, Plane } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hangar, randomHex } from '../engine.js';
import { t } from '../text/index.js';
import { arrows } from '../ui/grid.js';
import { Status } from '../ui/page.js';
import { columnOf, facings, Frame, nameOfCell, rowOf, Silhouette, SIZE } from './sky.js';

interface Point {
  row: number;
  column: number;
}

const randomFleet = (): Plane[] =>
  hangar.call('planes.random_fleet', { seed: randomHex(32) }).fleet;
const headOf = ({ head }: Plane): Point => ({ row: rowOf(head), column: columnOf(head) });

function middleOf({ cells }: Outline): Point {
  const mean = (of: (cell: number) => number): number =>
    cells.reduce((sum, cell) => sum + of(cell), 0) / cells.length;
  return { row: mean(rowOf), column: mean(columnOf) };
}

/** Of the positions that the engine allows, the one whose `anchor` is nearest to `target`. */
function nearest(
  positions: Outline[],
  facing: Facing,
  anchor: (position: Outline) => Point,
  target: Point,
): Outline {
  const distance = (position: Outline): number =>
    Math.hypot(anchor(position).row - target.row, anchor(position).column - target.column);
  return positions
    .filter((position) => position.facing === facing)
    .reduce((best, next) => (distance(next) < distance(best) ? next : best));
}

function pointOf(event: PointerEvent): Point {
  const board = (
    (event.currentTarget as SVGGElement).ownerSVGElement as SVGSVGElement
  ).getBoundingClientRect();
  return {
    row: (SIZE * (event.clientY - board.top)) / board.height,
    column: (SIZE * (event.clientX - board.left)) / board.width,
  };
}

export function Placement({ onReady }: { onReady: (fleet: Plane[]) => void }): VNode {
  const positions = useMemo(() => hangar.call('planes.positions', {}).positions, []);
  const [fleet, setFleet] = useState(randomFleet);
  const drag = useRef<{ grabbed: Point; head: Point; moved: boolean } | null>(null);
  const outlines = fleet.map((plane) => nearest(positions, plane.facing, headOf, headOf(plane)));
  const { legal } = hangar.call('planes.check_fleet', { fleet });

  // Despite `touch-action: none`, Chromium lets a quick stroke coast on unseen, and swallows the next
  // tap, wherever it lands, to stop it. A stroke whose moves were cancelled does not coast.
  const board = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => {
    board.current?.addEventListener('touchmove', (event) => {
      const mayBeTap = drag.current?.moved === false;
      if (!mayBeTap) event.preventDefault();
    });
  }, []);

  const draw = (plane: Outline, index: number): VNode => {
    const put = ({ head, facing }: Plane): void => {
      setFleet((before) =>
        before.map((other, place) => (place === index ? { head, facing } : other)),
      );
    };
    const moveTo = (row: number, column: number): void => {
      put(nearest(positions, plane.facing, headOf, { row, column }));
    };
    const turn = (): void => {
      put(
        nearest(
          positions,
          facings[(facings.indexOf(plane.facing) + 1) % 4] ?? 'up',
          middleOf,
          middleOf(plane),
        ),
      );
    };
    const grab = (event: PointerEvent): void => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      drag.current = { grabbed: pointOf(event), head: headOf(plane), moved: false };
    };
    const follow = (event: PointerEvent): void => {
      if (!drag.current || event.buttons === 0) return;
      const { grabbed, head } = drag.current;
      const [down, across] = [
        pointOf(event).row - grabbed.row,
        pointOf(event).column - grabbed.column,
      ];
      drag.current.moved ||= Math.hypot(down, across) > 0.4;
      moveTo(head.row + down, head.column + across);
    };
    const release = (): void => {
      if (!drag.current?.moved) turn();
      drag.current = null;
    };
    const press = (event: KeyboardEvent): void => {
      const step = arrows[event.key];
      if (step) moveTo(rowOf(plane.head) + step[0], columnOf(plane.head) + step[1]);
      else if (event.key === 'Enter' || event.key === ' ') turn();
      else return;
      event.preventDefault();
    };
    const clashes = outlines.some(
      (other, place) => place !== index && other.cells.some((cell) => plane.cells.includes(cell)),
    );
    return (
      <g
        key={index}
        class="movable"
        role="button"
        tabindex={0}
        aria-describedby="placing-keys"
        aria-label={t.planes.planeAt(
          index + 1,
          nameOfCell(plane.head),
          t.planes.facings[plane.facing],
        )}
        onPointerDown={grab}
        onPointerMove={follow}
        onClick={release}
        onKeyDown={press}
      >
        <Silhouette plane={plane} look={clashes ? 'clash' : ''} />
      </g>
    );
  };

  return (
    <div class="stack placement">
      <Status urgent={!legal} detail={t.planes.placeHow}>
        {legal ? t.planes.place : t.planes.overlap}
      </Status>
      <Frame>
        <svg
          ref={board}
          viewBox="0 0 10 10"
          role="application"
          aria-label={t.planes.ownSky}
          onPointerDownCapture={() => {
            drag.current = null;
          }}
        >
          {outlines.map(draw)}
        </svg>
      </Frame>
      <p id="placing-keys" class="quiet keyboard">
        {t.planes.placeKeys}
      </p>
      <div class="row">
        <button
          onClick={() => {
            setFleet(randomFleet());
          }}
        >
          {t.planes.shuffle}
        </button>
        <button
          class="primary"
          disabled={!legal}
          onClick={() => {
            onReady(fleet);
          }}
        >
          {t.planes.ready}
        </button>
      </div>
    </div>
  );
}
