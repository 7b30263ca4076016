import { abbreviationKind } from '../text/abbreviations';
import { contains, sliceSpan, type Span } from '../text/span';
import type { Inlines, Wrapper } from './block';
import {
  citationsOfMark,
  citeAddress,
  citeNumber,
  findByKey,
  type SectionCitation,
  type Surroundings,
} from './citations';
import { readLocator } from './locator';
import type { Mark } from './mark';
import { crossReferenceName } from './pandoc-citations';
import { prefixOnlyPoints } from './pointers';

/** Something in a block that is not plain prose. */
export interface Anchor extends Span {
  /**
   * - `marker`: citations, with the brackets and commas that go with them.
   * - `link`: a citation whose words are part of the sentence.
   * - `unchecked-link`, `aside`: a link or footnote that is no citation.
   * - `words`: a mark that turned out to be prose.
   */
  role: 'marker' | 'link' | 'unchecked-link' | 'aside' | 'words' | 'computed' | 'placeholder' | 'directive' | 'break';
  citations: SectionCitation[];
  /** What stands for it in the plain prose. Nothing does if this is empty; a link's own words do if it is absent. */
  shown?: string;
  directive?: string;
}

const BETWEEN_MARKERS = /^(?:[\s>]|<\/?sup>|\^)*(?:[,;，、；](?:[\s>]|<\/?sup>|\^)*)?$/;
const OPENS_GROUP =
  /[(（[]((?:(?:but |also )?see(?: also)?|e\.g\.|cf\.|sources?|via|refs?\.|参?见|另见|来源)[,:：]?\s*){0,2}$/i;
const CLOSES_GROUP = /^(,\s*(?:pp?|chaps?|sec)\.\s?[\w–, -]{1,20})?[)）\]]/;
const NEEDS_A_NOUN =
  /(?:\baccording to|(?:^|[.,;] |\b(?:also|but) )see(?: also)?|\b(?:shown|described|reported|proposed|given|presented|discussed|noted|found|introduced|used|reviewed|stated) (?:in|by)|\b(?:stud(?:y|ies)|work|paper|survey|analysis|review|methods?|those|that) (?:by|of)|\b(?:data|adapted|taken|reproduced|redrawn) from|(?:^|[.!?]\s+)(?:in|from|following|unlike))\s$/i;
const LINK_AS_MARKER = /^(?:\d{1,3}|sources?|link|ref\.?|来源|链接)$/i;

/** What each mark and link of a block turns out to be, in order. */
export function findAnchors(inlines: Inlines, around: Surroundings): Anchor[] {
  const { text } = around.section;
  const links = inlines.wrappers
    .filter((wrapper) => wrapper.link)
    .map(({ open, close }) => ({ start: open.start, end: close.end }));
  const blockStart = Math.min(inlines.runs[0]?.start ?? Infinity, inlines.marks[0]?.start ?? Infinity);
  const anchors = [
    ...inlines.marks.flatMap((mark) => {
      const inLink = links.some((link) => contains(link, mark));
      return inLink && isLinkText(mark) ? [asWords(mark, text)] : anchorOfMark(mark, around);
    }),
    ...inlines.wrappers.flatMap((wrapper) => anchorOfLink(wrapper, around)),
  ].sort((a, b) => a.start - b.start);
  const fitted = joinMarkers(anchors, text).map((anchor) =>
    anchor.role === 'marker' ? fitToSentence(anchor, text, blockStart) : anchor,
  );
  return fitted.map((anchor, i) =>
    continuesNoun(anchor, fitted[i - 1], text) ? { ...anchor, shown: 'another' } : anchor,
  );
}

/** The second marker of "according to [1] and [2]". */
function continuesNoun(anchor: Anchor, previous: Anchor | undefined, text: string): boolean {
  if (anchor.role !== 'marker' || anchor.shown !== '' || !/^the source$/i.test(previous?.shown ?? '')) return false;
  return /^,?\s+and\s+$/.test(text.slice(previous?.end, anchor.start));
}

function isLinkText(mark: Mark): boolean {
  return mark.kind === 'address' || mark.kind === 'author-year' || (mark.kind === 'pandoc' && mark.inText);
}

function anchorOfMark(mark: Mark, around: Surroundings): Anchor[] {
  const { text } = around.section;
  const span = { start: mark.start, end: mark.end };
  const citations = citationsOfMark(mark, around);
  if (citations.length > 0) return [{ ...span, citations, ...howItReads(mark, citations, around) }];
  const silent = { ...span, citations, shown: '' };
  switch (mark.kind) {
    case 'verbatim':
      return [];
    case 'footnote':
    case 'inline-note':
      return [{ ...silent, role: 'aside' }];
    case 'address':
      return [linkAnchor(mark.url, span, span, around, mark.url)];
    case 'bracketed-word': {
      const url = around.find('link', mark.key.key)?.url;
      return [url === undefined ? asWords(mark, text) : linkAnchor(url, span, mark.key.span, around, mark.key.key)];
    }
    case 'pandoc':
      return [
        { ...silent, role: 'words', shown: crossReferenceName(mark.keys[0]?.key ?? '') ?? sliceSpan(text, mark) },
      ];
    case 'computed':
      return [{ ...silent, role: 'computed', shown: sliceSpan(text, mark).replace(/\s+/g, ' ') }];
    case 'directive':
      return [{ ...silent, role: 'directive', directive: mark.name }];
    case 'placeholder':
      return [{ ...silent, role: 'placeholder' }];
    case 'hidden':
      return [{ ...silent, role: 'words', shown: /^<br/i.test(sliceSpan(text, mark)) ? ' ' : '' }];
    case 'break':
    case 'include':
    case 'example':
    case 'link-definition':
      return [{ ...silent, role: 'break' }];
    default:
      return [asWords(mark, text)];
  }
}

function asWords(mark: Mark, text: string): Anchor {
  const written = mark.kind === 'wiki-link' ? mark.shown : sliceSpan(text, mark).replace(/\s*[\r\n][\s>]*/g, ' ');
  const shown = mark.kind === 'author-year' ? written.replace(/[*_]/g, '') : written;
  return { start: mark.start, end: mark.end, role: 'words', citations: [], shown };
}

/** `@ode found` and `the [[Harbour Authority]] said` are part of the sentence. Most markers are not. */
function howItReads(mark: Mark, citations: SectionCitation[], around: Surroundings): Pick<Anchor, 'role' | 'shown'> {
  const before = around.section.text.slice(Math.max(0, mark.start - 30), mark.start);
  const after = around.section.text.slice(mark.end, mark.end + 30);
  if (mark.kind === 'wiki-link') {
    const isNoun =
      /\b(?:the|an?|of|in|on|to|by|with|from|at|for|and|see) $/i.test(before) ||
      /^(?: (?!and |but )\p{L}|['’]s)/u.test(after);
    return isNoun && !/[.!?。][ ”"]*$/.test(before)
      ? { role: 'link', shown: mark.shown }
      : { role: 'marker', shown: '' };
  }
  if (mark.kind !== 'pandoc' || !mark.inText || around.section.text[mark.start] === '-')
    return { role: 'marker', shown: '' };
  // After a finished clause it is a marker that lacks its brackets.
  const isObject = /\b(?:to|in|by|of|from|with|see|also|and|as|on|following|than|unlike|like)\s$/i.test(before);
  if (!isObject && /^\s*(?:[.。]|$)/.test(after)) return { role: 'marker', shown: '' };
  return { role: 'marker', shown: nameOfAuthors(citations[0]?.key ?? '', around) };
}

function nameOfAuthors(key: string, around: Surroundings): string {
  const entry = findByKey(key, around);
  const [first, second, third] = entry?.familyNames ?? entry?.authors ?? [];
  if (first === undefined) return 'the source';
  return third === undefined ? [first, second].filter(Boolean).join(' and ') : `${first} et al.`;
}

function anchorOfLink({ open, close, link }: Wrapper, around: Surroundings): Anchor[] {
  if (!link) return [];
  const span = { start: open.start, end: close.end };
  const target = { start: close.start + 2, end: close.end - 1 };
  const url = 'url' in link ? link.url : around.find('link', link.label)?.url;
  if (url !== undefined) {
    const anchor = linkAnchor(url, span, target, around);
    const words = around.section.text.slice(open.end, close.start);
    return [anchor.role === 'link' && LINK_AS_MARKER.test(words) ? { ...anchor, role: 'marker', shown: '' } : anchor];
  }
  // With no such link defined, `[sic][1]` ends in a citation.
  if (!('label' in link) || !/^\d{1,3}$/.test(link.label)) return [];
  const marker = { start: close.start + 1, end: close.end };
  const citation = citeNumber({ key: link.label, span: target, form: 'bracketed' }, marker, around);
  return [{ ...marker, role: 'marker', citations: [citation], shown: '' }];
}

function linkAnchor(url: string, span: Span, keySpan: Span, around: Surroundings, shown?: string): Anchor {
  const citation = citeAddress(url, span, keySpan);
  if (!citation) return { ...span, role: 'words', citations: [], shown };
  if (!around.options.linksAsCitations) return { ...span, role: 'unchecked-link', citations: [], shown };
  return {
    ...span,
    citations: [citation],
    ...(shown === url ? { role: 'marker', shown: '' } : { role: 'link', shown }),
  };
}

/** Makes one anchor of `[1], [2]`, and of `(see [1])`. */
function joinMarkers(anchors: Anchor[], text: string): Anchor[] {
  const joined: Anchor[] = [];
  for (const anchor of anchors) {
    const last = joined.at(-1);
    const previous = last?.role === 'marker' ? last : undefined;
    if (previous && anchor.start < previous.end) continue;
    if (/^<\/?sup>$/.test(sliceSpan(text, anchor))) continue;
    const adjoins =
      previous && anchor.role === 'marker' && BETWEEN_MARKERS.test(text.slice(previous.end, anchor.start));
    if (
      adjoins &&
      (anchor.shown === '' || /\([^()]*$/.test(text.slice(Math.max(0, previous.start - 20), previous.start)))
    ) {
      previous.end = anchor.end;
      previous.citations.push(...anchor.citations);
    } else joined.push(anchor);
  }
  return joined.map((anchor) => (anchor.citations.length > 0 ? withEnclosure(anchor, text) : anchor));
}

function withEnclosure(anchor: Anchor, text: string): Anchor {
  const before = text.slice(Math.max(0, anchor.start - 30), anchor.start);
  const after = text.slice(anchor.end, anchor.end + 40);
  if (before.endsWith('<sup>') && after.startsWith('</sup>'))
    return { ...anchor, start: anchor.start - 5, end: anchor.end + 6 };
  const opening = OPENS_GROUP.exec(before)?.[0];
  const closing = CLOSES_GROUP.exec(after);
  if (opening === undefined || !closing) return anchor;
  const locator = closing[1] === undefined ? undefined : readLocator(closing[1], anchor.end);
  const citations = anchor.citations.map((citation) => ({
    ...citation,
    ...(prefixOnlyPoints(opening) && { pointer: true }),
    ...(locator && citation === anchor.citations.at(-1) && { locator }),
  }));
  return {
    start: anchor.start - opening.length,
    end: anchor.end + closing[0].length,
    role: 'marker',
    citations,
    shown: '',
  };
}

/** "According to [1]" and "[1] found that" use the marker as a noun, so the prose needs one in its place. */
function fitToSentence(anchor: Anchor, text: string, blockStart: number): Anchor {
  const before = text.slice(Math.max(blockStart, anchor.start - 40), anchor.start);
  const after = text.slice(anchor.end, anchor.end + 20);
  const lastWord = /([\p{L}.]*)[.!?]["”]?\s[\s>]*$/u.exec(before)?.[1];
  const opensSentence = before.trim() === '' || (lastWord !== undefined && !abbreviationKind(lastWord));
  const isNoun = (opensSentence && /^\s\p{Ll}+\b/u.test(after)) || NEEDS_A_NOUN.test(before);
  const shown = anchor.shown === '' && isNoun ? 'the source' : anchor.shown;
  return { ...anchor, shown: opensSentence && shown === 'the source' ? 'The source' : shown };
}
