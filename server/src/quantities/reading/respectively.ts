import { contains, type Span } from '../../text/span';
import { spanOfMatch } from '../grammar/scan';
import type { Reading } from './fact';

export const RESPECTIVELY = /\brespectively\b|分别/i;
const ITEM = String.raw`(?:□+|\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+){0,3}|[a-z-]+)`;
const LIST = new RegExp(String.raw`(?<![\p{L}□])${ITEM}(?:, ${ITEM}){0,6},? and ${ITEM}`, 'gu');
const LIST_ITEM = new RegExp(String.raw`(?<=^|, | and )(?!and )${ITEM}`, 'gu');

/**
 * In "Buses and trams carried 14m and 10m, respectively", gives each figure its own item, which may be a date.
 * Where the lists cannot be told, the figures stay crowded. In `text` the quantities are blanked out.
 */
export function pairRespectively(text: string, { amounts, dates, words }: Reading): void {
  if (!RESPECTIVELY.test(text)) return;
  const figures = amounts.filter(({ isQualifier }) => !isQualifier);
  const lists = Array.from(text.matchAll(LIST), ({ 0: list, index }) =>
    Array.from(list.matchAll(LIST_ITEM), spanOfMatch)
      .map(({ start, end }): Span => ({ start: index + start, end: index + end }))
      .slice(-figures.length),
  ).filter((items) => !items.some((item) => figures.some(({ figure }) => contains(item, figure.span))));
  const [items] = lists;
  if (lists.length !== 1 || items?.length !== figures.length) return;

  const inAnyClause = new Set(figures.flatMap(({ subject }) => subject.words));
  const counted = figures.at(-1)?.subject.counted ?? [];
  figures.forEach((fact, position) => {
    const others = items.filter((_, index) => index !== position);
    const own = words.filter(
      (word) => inAnyClause.has(word) && !others.some(({ start, end }) => word.start >= start && word.start < end),
    );
    const date = dates.find(({ figure }) => figure.span.start === items[position]?.start);
    fact.subject = { ...fact.subject, words: own, counted, context: [] };
    fact.time = date?.figure.period ?? figures.find(({ time }) => time)?.time;
    fact.isCrowded = false;
  });
}
