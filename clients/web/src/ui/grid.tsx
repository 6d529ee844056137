import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';

export interface GridCell {
  /** What a screen reader says after the cell's name. */
  state: string;
  class?: string;
  content?: ComponentChildren;
  /** A custom property, from 0 to 1. */
  heat?: number;
  disabled?: boolean;
}

interface Props {
  size: number;
  label: string;
  cell: (index: number) => GridCell;
  onPick?: (index: number) => void;
}

export const arrows: Partial<Record<string, [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export function columnName(column: number): string {
  return String.fromCharCode(65 + column);
}

export function cellName(index: number, size: number): string {
  return `${columnName(index % size)}${Math.floor(index / size) + 1}`;
}

/** A square board that is one stop of the Tab key. The arrows move within it. */
export function Grid({ size, label, cell, onPick }: Props): VNode {
  const [focused, setFocused] = useState(0);

  const move = (event: KeyboardEvent): void => {
    const step = arrows[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
    const from = buttons.indexOf(event.target as HTMLButtonElement);
    const within = (value: number): number => Math.max(0, Math.min(size - 1, value));
    buttons[
      within(Math.floor(from / size) + step[0]) * size + within((from % size) + step[1])
    ]?.focus();
  };

  const draw = (index: number): VNode => {
    const { state, content, heat, disabled = false, class: look } = cell(index);
    const isOff = disabled || !onPick;
    return (
      <div key={index} role="gridcell">
        <button
          class={look}
          style={{ '--heat': heat ?? 0 }}
          tabIndex={index === focused ? 0 : -1}
          aria-label={`${cellName(index, size)}, ${state}`}
          aria-disabled={isOff}
          onFocus={() => {
            setFocused(index);
          }}
          onClick={() => {
            if (!isOff) onPick(index);
          }}
        >
          <span aria-hidden="true">{content}</span>
        </button>
      </div>
    );
  };

  return (
    <div class="grid" role="grid" aria-label={label} style={{ '--size': size }} onKeyDown={move}>
      {upTo(size).map((row) => (
        <div key={row} role="row">
          {upTo(size).map((column) => draw(row * size + column))}
        </div>
      ))}
    </div>
  );
}
