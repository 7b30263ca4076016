import { readLocator, startsWithLocatorLabel } from './locator';
import { spanOfMatch, type WrittenKey } from './mark';

const WIDEST_RANGE = 100;
const ITEM = /([\d０-９]{1,4})(?:\s?(?:--?|[‐‑–—−~～－]|\][-–—]\[)\s?([\d０-９]{1,4}))?/g;
const LIST = new RegExp(String.raw`^\s?${ITEM.source}(?:\s?[,;，；、]\s*${ITEM.source})*\s?`);
const BEFORE_INTERVAL = /(?:\b(?:IQR|CI|interval|range)[:,]?|(?<![\d.,])(?:\d{1,3}|\d+\.\d+))\s?$/;

/** The keys of `1, 3–5, p. 4`, which stands between brackets at `offset`. None if it is anything else. */
export function findNumberedKeys(inner: string, offset: number): WrittenKey[] {
  const list = LIST.exec(inner)?.[0];
  if (list === undefined) return [];
  const suffix = inner.slice(list.length);
  if (suffix !== '' && !startsWithLocatorLabel(suffix.replace(/^[,，:]\s*/, ''))) return [];

  const keys: WrittenKey[] = [];
  for (const item of list.matchAll(ITEM)) {
    const span = spanOfMatch(item, offset);
    const first = (item[1] ?? '').normalize('NFKC');
    if (item[2] === undefined) {
      keys.push({ key: first, span, form: 'bracketed' });
      continue;
    }
    const last = Number(item[2].normalize('NFKC'));
    if (last <= Number(first) || last - Number(first) > WIDEST_RANGE) return [];
    for (let key = Number(first); key <= last; key++) keys.push({ key: String(key), span, form: 'range' });
  }
  const last = keys.at(-1);
  if (last) last.locator = readLocator(suffix, offset + list.length);
  return keys;
}

/** Whether the numbers look more like a year, an index or an interval: `[2019]`, `x[0]`, `45 [32–58]`. */
export function numbersAreDoubtful(keys: readonly WrittenKey[], textBefore: string): boolean {
  if (keys.some(({ key }) => Number(key) === 0 || key.length > 3)) return true;
  return keys.length > 1 && Number(keys.at(-1)?.key) > 9 && BEFORE_INTERVAL.test(textBefore);
}
