import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isStorageFailing } from '../storage.js';
import { t } from '../text/index.js';

interface Props {
  title: string;
  /** The game whose colours the page takes. */
  theme?: string;
  home?: boolean;
  /** The route that the arrow leads to. */
  back?: string;
  wide?: boolean;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({
  title,
  theme = '',
  home = false,
  back = '',
  wide = false,
  aside,
  children,
}: Props): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = home ? title : `${title} · Hangar`;
  }, [title, home]);
  // A screen reader then starts at the top of the new page.
  useEffect(() => {
    heading.current?.focus();
  }, []);

  return (
    <div class={`page ${theme} ${wide ? 'wide' : ''} ${home ? 'home' : ''}`}>
      <header>
        {!home && (
          <a class="back" href={`#${back}`} aria-label={t.app.back}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d="M15 5l-7 7 7 7" />
            </svg>
          </a>
        )}
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {aside}
      </header>
      <main>
        {isStorageFailing() && (
          <p class="banner" role="alert">
            {t.app.storageFails}
          </p>
        )}
        {children}
      </main>
    </div>
  );
}

export function Rules({ children }: { children: ComponentChildren }): VNode {
  return (
    <details class="card rules">
      <summary>{t.app.rules}</summary>
      {children}
    </details>
  );
}

/** What is going on now. A screen reader speaks each change. */
export function Status({
  urgent = false,
  detail,
  children,
}: {
  urgent?: boolean;
  detail?: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class={`status ${urgent ? 'urgent' : ''}`} role="status">
      {detail && <span>{detail}</span>}
      <strong>{children}</strong>
    </div>
  );
}
