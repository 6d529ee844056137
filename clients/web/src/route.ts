// The part of the address after "#" says what is on the screen, so a reload comes back to it.
import { useEffect, useState } from 'preact/hooks';

export function useRoute(): string {
  const [route, setRoute] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = (): void => {
      setRoute(location.hash.slice(1));
    };
    follow();
    addEventListener('hashchange', follow);
    return () => {
      removeEventListener('hashchange', follow);
    };
  }, []);
  return route;
}

export function go(route: string, { replace = false } = {}): void {
  location[replace ? 'replace' : 'assign'](`#${route}`);
}
