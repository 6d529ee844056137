// The words of the browser's first language that the client has.
import { isGame } from '../ui/emblem.js';
import { en, type Text } from './en.js';
import { ro } from './ro.js';
import { sk } from './sk.js';
import { sq } from './sq.js';

const texts = new Map<string, Text>(Object.entries({ en, ro, sk, sq }));

export const language =
  navigator.languages
    .map((tag) => tag.split('-')[0]?.toLowerCase() ?? '')
    .find((code) => texts.has(code)) ?? 'en';
export const t = texts.get(language) ?? en;

export function titleOf(game: string): string {
  return isGame(game) ? t[game].title : 'Hangar';
}

/** What to tell a player about a seat's ending or an error, by its code. */
export function explain(code: string): string {
  return Object.hasOwn(t.endings, code)
    ? t.endings[code as keyof Text['endings']]
    : t.endings.unknown;
}

export function formatNumber(value: number): string {
  return value.toLocaleString(language, { maximumFractionDigits: 1 });
}

export function listOf(items: string[]): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${t.app.and} ${items.slice(-1).join('')}`;
}
