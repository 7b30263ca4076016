import type { Citation } from '../draft/claim';
import type { Draft, KeyUse, Located } from '../draft/draft';
import { textOf } from '../draft/excerpt';
import { bracedIfNeeded } from '../draft/pandoc-citations';
import { type Replacement, sliceSpan, type Span } from '../text/span';
import { spanInDraft } from './edit-prose';

const NUMBER = /^\d{1,3}$/;
const FINAL_STOP = /[.!?:;。！？：；]+$/;

/** Makes one citation name another source, in the form that its marker has where the new key allows it. */
export function changeKey(draft: Draft, citation: Citation, key: string): Replacement[] {
  const { keySpan, marker } = citation;
  const uses = draft.keyUses();
  const use = uses.find(({ span, key: written }) => span.start === keySpan.start && written === citation.key);
  const footnote = draft.footnotes().find(({ references }) => references.some(({ start }) => start === marker.start));
  if (use && !(footnote && use.form === 'footnote')) return rewriteUses(draft, [use], uses, key);
  // A footnote keeps its words, and the key that it now holds comes before anything else in it.
  if (footnote) return [insertAt(footnote.definition.end, ` [@${bracedIfNeeded(key)}]`)];

  const written = sliceSpan(draft.text, marker);
  const added = insertAt(marker.end, ` ${markerFor(draft, key)}`);
  const link = /^\[([^]*)\][([]/.exec(written);
  if (link) return [{ span: marker, text: `${link[1]}${added.text}` }];
  if (!/[;；]/.test(written)) return [{ span: marker, text: added.text.trimStart() }];
  return [{ span: partOfList(draft.text, keySpan, marker), text: '' }, added];
}

/** Changes a key wherever the draft writes it. */
export function renameKey(draft: Draft, from: string, to: string): Replacement[] {
  const uses = draft.keyUses();
  return rewriteUses(
    draft,
    uses.filter((use) => use.key === from),
    uses,
    to,
  );
}

/** None if the citation gives no page. */
export function changePage({ text }: Draft, { locator }: Citation, page: string): Replacement[] {
  if (!locator) return [];
  const { start, end } = locator.span;
  const plural = /\b(?:pp\.|pages)\s?$/.exec(text.slice(Math.max(0, start - 8), start))?.[0] ?? '';
  const label = /[–-]/.test(page) ? plural : plural.replace('pp', 'p').replace('s', '');
  return [{ span: { start: start - plural.length, end }, text: label + page.replace(/[^\p{L}\d.:–-]/gu, '') }];
}

/** Cites a source at the end of a sentence or claim, the way that the draft's other markers are written and placed. */
export function addMarker(draft: Draft, located: Located, key: string): Replacement[] {
  const text = textOf(located.excerpt);
  const { afterStop, spaced } = placementIn(draft);
  const stop = FINAL_STOP.exec(text)?.[0] ?? '';
  const isAbbreviation = /\b\p{L}\.\p{L}\.$|\betc\.$/u.test(text);
  const offset =
    afterStop || stop === '' || isAbbreviation
      ? located.sectionStart + located.excerpt.span.end
      : spanInDraft(located, { start: text.length - stop.length, end: text.length }).start;
  const space = spaced && !/\p{Script=Han}|[。”）]/u.test(text.slice(-2)) ? ' ' : '';
  return [insertAt(offset, space + markerFor(draft, key))];
}

function insertAt(offset: number, text: string): Replacement {
  return { span: { start: offset, end: offset }, text };
}

/** One work of `(Ode 2019; Lee 2020, p. 4)`, with a semicolon beside it. */
function partOfList(text: string, work: Span, list: Span): Span {
  const before = /[;；][^;；]*$/.exec(text.slice(list.start, work.start))?.[0];
  const [after = '', joint = ''] = /^[^;；]*([;；]\s*)?/.exec(text.slice(work.end, list.end - 1)) ?? [];
  const end = work.end + after.length;
  return before === undefined
    ? { start: list.start + 1, end }
    : { start: work.start - before.length, end: end - joint.length };
}

function markerFor(draft: Draft, key: string): string {
  const openings = writtenMarkers(draft).map(({ start }) => draft.text.slice(start, start + 2));
  const mostly = (pattern: RegExp): boolean =>
    openings.filter((opening) => pattern.test(opening)).length * 2 > openings.length;
  if (mostly(/^\[\^/) && /^[^\s[\]]+$/.test(key) && draft.footnotes().length === 0) return `[^${key}]`;
  const citesByNumber = !mostly(/@/) || openings.some((opening) => /\d/.test(opening));
  if (NUMBER.test(key) && citesByNumber) return mostly(/^【/) ? `【${key}】` : `[${key}]`;
  return /\s/.test(key) ? `[[${key}]]` : `[@${bracedIfNeeded(key)}]`;
}

function placementIn(draft: Draft): { afterStop: boolean; spaced: boolean } {
  const before = writtenMarkers(draft).map(({ start }) => draft.text.slice(Math.max(0, start - 3), start));
  const closing = before.filter((text) => !/[\]】] ?$/.test(text));
  const share = (pattern: RegExp): number => closing.filter((text) => pattern.test(text)).length / closing.length;
  return { afterStop: share(/[.!?,。！？，]["”’]? ?$/) > 0.5, spaced: !(share(/\S$/) > 0.5) };
}

function writtenMarkers(draft: Draft): Span[] {
  return draft.claims.flatMap(({ citations }) => citations.slice(-1).map(({ marker }) => marker));
}

function rewriteUses(draft: Draft, chosen: readonly KeyUse[], all: readonly KeyUse[], key: string): Replacement[] {
  const edits = new Map<number, Replacement>();
  for (const use of chosen) {
    const edit = rewriteUse(draft.text, use, all, key);
    edits.set(edit.span.start, edit);
  }
  return [...edits.values()];
}

function rewriteUse(text: string, use: KeyUse, all: readonly KeyUse[], key: string): Replacement {
  const { span, form } = use;
  if (form === 'pandoc') return { span, text: bracedIfNeeded(key) };
  const namedInBrackets =
    form === 'bracketed' && (text.startsWith('[[', span.start - 2) || text.startsWith(']:', span.end));
  if (form === 'braced' || form === 'footnote' || namedInBrackets) return { span, text: key };

  const keysIn = (within: Span): string[] =>
    all
      .filter((other) => other.span.start >= within.start && other.span.end <= within.end)
      .map((other) => (other.key === use.key ? key : other.key));
  if (NUMBER.test(key)) return { span, text: keysIn(span).join(', ') };
  // Only numbers stand bare between brackets, so the whole list takes Pandoc's form.
  const before = /[\d\s,;，–—-]*$/.exec(text.slice(Math.max(0, span.start - 200), span.start))?.[0] ?? '';
  const after = /^(?:[\s,;，–—-]+\d+)*/.exec(text.slice(span.end, span.end + 200))?.[0] ?? '';
  const list = { start: span.start - before.length, end: span.end + after.length };
  return {
    span: list,
    text: keysIn(list)
      .map((each) => `@${bracedIfNeeded(each)}`)
      .join('; '),
  };
}
