import { readLocator } from './locator';
import type { NamedWork } from './mark';
import { prefixOnlyPoints } from './pointers';

const YEAR = String.raw`(?:1[5-9]|20)\d\d[a-z]?`;
const WORD = String.raw`\p{Lu}[\p{L}\p{M}'’-]{1,30}`;
const PARTICLES = String.raw`(?:(?:van|von|de|der|den|da|di|del|la|le|bin|al) ){0,2}`;
const PERSON = String.raw`${PARTICLES}${WORD}`;
const BODY = String.raw`(?:${PERSON}(?:\s(?:of |for |the ){0,2}${PERSON}){0,6}|\p{Script=Han}{1,12})`;
const JOINT = String.raw`(?:,?\s(?:and|&)\s|,\s|、)`;
const OTHERS = String.raw`(?:,?\s[*_]?et\sal[.*_]{0,3}|\sand colleagues)?`;

const WORK = new RegExp(
  String.raw`^([\p{Ll}\s.,]{0,30}?)(${BODY}(?:${JOINT}${BODY}){0,5})${OTHERS}[,，]?\s?(${YEAR}(?:,\s?${YEAR})*)(?![\d\p{L}])`,
  'du',
);
const YEAR_ALONE = new RegExp(String.raw`^${YEAR}(?=$|[,:，])`);
const NAMES_BEFORE = new RegExp(String.raw`(?<!\p{L})(${PERSON}(?:,?\s(?:and|&)\s${PERSON})?)${OTHERS}\s$`, 'u');

/** The works of `Ode 2019, p. 4; Lee et al., 2020`, which stands at `offset`. None unless every part names one. */
export function findNamedWorks(inner: string, offset: number): NamedWork[] {
  const works: NamedWork[] = [];
  let pointer = false;
  for (const part of inner.matchAll(/[^;；]+/g)) {
    const match = WORK.exec(part[0]);
    if (!match) return [];
    const [whole, prefix = '', names = '', years = ''] = match;
    const start = offset + part.index;
    const span = { start: start + prefix.length, end: start + whole.length };
    const locator = readLocator(part[0].slice(whole.length), span.end);
    pointer ||= prefixOnlyPoints(prefix);
    for (const year of years.split(/,\s?/)) works.push({ authors: splitNames(names), year, span, locator, pointer });
  }
  return works;
}

/** The work of `Ode (2019)`, given what stands before and inside the brackets. */
export function findNarratedWork(textBefore: string, inner: string, offset: number): NamedWork[] {
  const year = YEAR_ALONE.exec(inner)?.[0];
  const names = year && NAMES_BEFORE.exec(textBefore.replace(/['’]s $/, ' '))?.[1];
  if (!year || !names) return [];
  const span = { start: offset, end: offset + year.length };
  return [{ authors: splitNames(names), year, span, locator: readLocator(inner.slice(year.length), span.end) }];
}

function splitNames(names: string): string[] {
  return names.split(new RegExp(JOINT, 'u')).map((name) => name.replace(/\s+/g, ' ').replace(/等人?$/, ''));
}
