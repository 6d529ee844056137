import type { LightsLevel, Puzzle } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hangar } from '../engine.js';
import { t } from '../text/index.js';
import { Choice } from '../ui/controls.js';
import { Grid, type GridCell } from '../ui/grid.js';
import { Rules } from '../ui/page.js';

export const SIZE = 5;
const levels: LightsLevel[] = ['easy', 'medium', 'hard'];

export function LevelChoice({
  level,
  onChange,
}: {
  level: LightsLevel;
  onChange: (level: LightsLevel) => void;
}): VNode {
  return (
    <Choice
      label={t.lights.level}
      options={levels}
      value={level}
      nameOf={(name) => t.levels[name]}
      onChange={onChange}
    />
  );
}

export function Figures({
  figures,
}: {
  figures: [name: string, value: number | undefined][];
}): VNode {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}

export function LightsBoard({
  puzzle,
  hint = null,
  onTap,
}: {
  puzzle: Puzzle;
  hint?: number | null;
  onTap?: (cell: number) => void;
}): VNode {
  const describe = (cell: number): GridCell => {
    const isOn = puzzle.board[cell] === '1';
    const state = isOn ? t.lights.on : t.lights.off;
    return cell === hint
      ? { state: `${state}, ${t.lights.hint}`, class: isOn ? 'on hint' : 'hint' }
      : { state, class: isOn ? 'on' : '' };
  };
  return (
    <div class={`lamps ${puzzle.solved ? 'solved' : ''}`}>
      <Grid
        size={SIZE}
        label={t.lights.board}
        cell={describe}
        onPick={puzzle.solved ? undefined : onTap}
      />
    </div>
  );
}

function MiniRow({ row }: { row: string }): VNode {
  const marks = row.split('');
  return (
    <span
      class="mini-row"
      role="img"
      aria-label={marks
        .flatMap((mark, column) => (mark === '1' ? ['ABCDE'[column]] : []))
        .join(', ')}
    >
      {marks.map((mark, column) => (
        <i key={column} class={mark === '1' ? 'on' : ''} />
      ))}
    </span>
  );
}

export function LightsRules(): VNode {
  const { rules } = useMemo(() => hangar.call('lights.chase_table', {}), []);
  return (
    <Rules>
      {t.lights.rules.map((text) => (
        <p key={text}>{text}</p>
      ))}
      <table>
        <thead>
          <tr>
            <th>{t.lights.bottomRow}</th>
            <th>{t.lights.topRow}</th>
          </tr>
        </thead>
        <tbody>
          {rules.map(({ bottom, top }) => (
            <tr key={bottom}>
              <td>
                <MiniRow row={bottom} />
              </td>
              <td>
                <MiniRow row={top} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Rules>
  );
}
