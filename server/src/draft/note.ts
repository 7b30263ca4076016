import { contains, sliceSpan, type Span } from '../text/span';
import { targetsNamedIn, targetsOfAddress } from './addresses';
import { findNamedWorks } from './author-year';
import { type Block, wordsOf } from './block';
import type { CitationTarget, Locator } from './claim';
import { findPageLocator } from './locator';
import type { Mark } from './mark';
import { prefixOnlyPoints } from './pointers';
import { findVerbs } from './verbs';

/** What a footnote or an entry of a reference list holds. Spans count from the start of its section. */
export interface Note {
  /** Those that may be citations. */
  marks: Mark[];
  /** One list of targets for each address, DOI or file. */
  addresses: CitationTarget[][];
  linkLabels: string[];
  /** What its bare words may name: a key, or an author and a year. */
  guesses: CitationTarget[];
  locator?: Locator;
  /** It reads as a reference to a work, not as a remark. */
  readsAsReference: boolean;
  /** It is a sentence of the writer's own, and names no work. */
  isRemark: boolean;
  /** "Ibid." */
  repeatsPrevious: boolean;
  pointer: boolean;
}

const CITING_MARKS = new Set<Mark['kind']>(['pandoc', 'numbers', 'wiki-link', 'author-year', 'bracketed-word']);
const NAMES_ITS_SOURCE =
  /^(?:sources?:|(?:\w+ )?(?:interview|e-?mail|letter|statement|communication) (?:with|from|to|by)\b|personal communication|(?:资料|数据)?来源[:：])/i;

export function readNote(text: string, blocks: readonly Block[], span: Span): Note {
  const words = blocks.map((block) => wordsOf(block, span)).join(' ');
  const marks = blocks.flatMap((block) => block.marks).filter((mark) => contains(span, mark));
  const links = blocks
    .flatMap((block) => block.wrappers)
    .flatMap(({ open, link }) => (link && contains(span, open) ? [link] : []));
  const urls = [...links, ...marks].flatMap((held) => ('url' in held && held.url !== undefined ? [held.url] : []));
  const addresses = [...urls.map(targetsOfAddress), ...targetsNamedIn(words).map((target) => [target])];
  const namesWork = marks.some((mark) => mark.kind === 'author-year');
  const isReference = readsAsReference(words, namesWork);
  return {
    marks: marks.filter((mark) => CITING_MARKS.has(mark.kind)),
    addresses: withoutRepeats(addresses.filter((targets) => targets.length > 0)),
    linkLabels: links.flatMap((link) => ('label' in link ? [link.label] : [])),
    guesses: guessTargets(words),
    locator: findPageLocator(sliceSpan(text, span), span.start),
    readsAsReference: isReference,
    isRemark: !isReference && addresses.length === 0 && findVerbs(words).length > 0,
    repeatsPrevious: /^(?:ibid|ibidem|id)\b|^同上/i.test(words),
    pointer: prefixOnlyPoints(words.slice(0, 60)),
  };
}

function withoutRepeats(addresses: CitationTarget[][]): CitationTarget[][] {
  return [...new Map(addresses.map((targets) => [JSON.stringify(targets[0]), targets])).values()];
}

function guessTargets(words: string): CitationTarget[] {
  const key = /^(\S+?)(?:\.?$|, pp?\.)/.exec(words)?.[1];
  const works = findNamedWorks(words.replace(/^See /, '').slice(0, 200), 0);
  return [
    ...(key ? [{ kind: 'key' as const, key }] : []),
    ...works.map(({ authors, year }) => ({ kind: 'author-year' as const, authors, year })),
  ];
}

function readsAsReference(words: string, namesWork: boolean): boolean {
  if (NAMES_ITS_SOURCE.test(words) || /《.{1,80}》|\[[JMRNDC]\]/.test(words)) return true;
  const dated =
    namesWork ||
    /(?<!\b(?:in|since|by|until|from|before|after|of|to|and) )\b(?:1[5-9]|20)\d\d\b|\bpp?\. ?\d/i.test(words);
  // A title may hold a verb, but what stands before it in a reference is a name.
  const opening = words.split(/[,.:“"]/, 1)[0] ?? '';
  const opensWithName =
    /^(?:See )?\p{Lu}/u.test(opening) &&
    !/^(?:In|On|By|As|At|For|Since|Until|After|Before|From|However)\b/.test(opening);
  return dated && opensWithName && findVerbs(opening).length === 0;
}
