import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { t } from '../text/index.js';

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  value: Value;
  nameOf?: (option: Value) => string;
  onChange: (option: Value) => void;
}

export function Choice<Value extends string | number>({
  label,
  options,
  value,
  nameOf = String,
  onChange,
}: ChoiceProps<Value>): VNode {
  const group = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={group}
              checked={option === value}
              onChange={() => {
                onChange(option);
              }}
            />
            <span>{nameOf(option)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Toggle({
  label,
  on,
  onChange,
}: {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): VNode {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={on}
        onChange={(event) => {
          onChange(event.currentTarget.checked);
        }}
      />
      {label}
    </label>
  );
}

interface NumberProps {
  label: string;
  value: number;
  max: number;
  onChange: (value: number) => void;
}

/** A whole number from 1. While the field holds anything else, the last good value stands. */
export function NumberField({ label, value, max, onChange }: NumberProps): VNode {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        inputMode="numeric"
        required
        min={1}
        max={max}
        defaultValue={value}
        onInput={({ currentTarget }) => {
          if (currentTarget.validity.valid) onChange(currentTarget.valueAsNumber);
        }}
      />
    </label>
  );
}

interface ConfirmProps {
  /** Without one, the button acts at once. */
  question: string | null;
  onConfirm: () => void;
  children: ComponentChildren;
}

/** A button for something that cannot be undone. */
export function Confirm({ question, onConfirm, children }: ConfirmProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const questionId = useId();
  const close = (): void => dialog.current?.close();
  return (
    <>
      <button
        onClick={() => {
          if (question === null) onConfirm();
          else dialog.current?.showModal();
        }}
      >
        {children}
      </button>
      <dialog ref={dialog} aria-labelledby={questionId}>
        <p id={questionId}>{question}</p>
        <div class="row">
          <button onClick={close}>{t.app.cancel}</button>
          <button
            class="primary"
            onClick={() => {
              close();
              onConfirm();
            }}
          >
            {children}
          </button>
        </div>
      </dialog>
    </>
  );
}
