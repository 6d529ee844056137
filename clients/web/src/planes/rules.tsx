import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hangar } from '../engine.js';
import { formatNumber, listOf, t } from '../text/index.js';
import { upTo } from '../ui/grid.js';
import { Rules } from '../ui/page.js';
import { nameOfCell, Silhouette } from './sky.js';

function tips(): string[] {
  const { fleets, occupied, heads } = hangar.call('planes.odds', { shots: [] });
  const most = Math.max(...occupied);
  const best = upTo(occupied.length).filter((cell) => occupied[cell] === most);
  return [
    t.planes.tipCentre(
      formatNumber(fleets),
      listOf(best.map(nameOfCell)),
      formatNumber((100 * most) / fleets),
    ),
    t.planes.tipEdges(heads.filter((count) => count === 0).length),
  ];
}

export function PlanesRules(): VNode {
  const figures = useMemo(tips, []);
  return (
    <Rules>
      <svg class="specimen" viewBox="0 0 5 4" aria-hidden="true">
        <Silhouette plane={{ head: 2, facing: 'up' }} />
      </svg>
      {[...t.planes.rules, ...figures, t.planes.fairPlay].map((text) => (
        <p key={text}>{text}</p>
      ))}
    </Rules>
  );
}
