import type { RoomView } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { t } from '../text/index.js';

function QrCode({ text }: { text: string }): VNode {
  const { size, path } = useMemo(() => {
    const { data } = encode(text, { border: 4 });
    const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
    return { size: data.length, path: dots.join('') };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t.room.qr}>
      <path d={path} />
    </svg>
  );
}

export function Invite({ view: { code, link } }: { view: RoomView<unknown> }): VNode | null {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  if (link === null) return null;

  // The Clipboard API is missing over plain HTTP, and this works everywhere.
  const copy = (): void => {
    field.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    setCopied(document.execCommand('copy'));
  };
  return (
    <section class="card stack invite">
      <h2>{t.room.invite}</h2>
      {code !== null && <p class="big-code">{code}</p>}
      <QrCode text={link} />
      <div class="row">
        <input ref={field} readOnly value={link} aria-label={t.room.link} />
        <button onClick={copy} aria-live="polite">
          {copied ? t.room.copied : t.room.copy}
        </button>
      </div>
      {/^(localhost|127\.|\[::1\])/.test(location.hostname) && (
        <p class="quiet">{t.room.onlyHere}</p>
      )}
    </section>
  );
}
