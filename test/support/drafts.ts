import { createDraftParser } from '../../server/src/draft/parser';
import type { ParseOptions } from '../../server/src/draft/draft';
import { sliceSpan } from '../../server/src/text/span';

const ENTRIES = [
  { key: 'ode', familyNames: ['Ode'], year: '2019' },
  { key: 'lee', familyNames: ['Lee', 'van Dam'], year: '2020' },
  { key: 'minutes', familyNames: undefined, year: undefined },
];

/** A draft whose bibliography holds `ode`, `lee` and `minutes`. */
export const OPTIONS: ParseOptions = {
  format: 'markdown',
  linksAsCitations: false,
  findEntry: (target) =>
    ENTRIES.find((entry) =>
      target.kind === 'key'
        ? entry.key === target.key
        : entry.year === target.year && entry.familyNames?.[0] === target.authors[0],
    ),
};

export function parseDraft(text: string, options: Partial<ParseOptions> = {}) {
  return createDraftParser().parse(text, { ...OPTIONS, ...options });
}

/** Each claim as `text {key, key}`. */
export function claimsOf(text: string, options: Partial<ParseOptions> = {}) {
  return parseDraft(text, options).claims.map(
    (claim) => `${claim.text} {${claim.citations.map(({ key }) => key).join(', ')}}`,
  );
}

/** The draft with « and » around each claim. */
export function pictureOf(text: string, options: Partial<ParseOptions> = {}) {
  return parseDraft(text, options).claims.reduceRight(
    (picture, { span }) => `${picture.slice(0, span.start)}«${sliceSpan(text, span)}»${picture.slice(span.end)}`,
    text,
  );
}
