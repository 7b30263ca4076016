import { shiftSpan } from '../text/span';
import type { SectionCitation } from './citations';
import type { Citation } from './claim';
import type { Draft, DraftClaim, ParseOptions, Sentence } from './draft';
import type { FrontMatter } from './front-matter';
import { listFootnotes, listKeyUses, type SectionAt } from './key-uses';
import type { Section } from './section';
import type { SectionClaim, SectionContent } from './section-content';

export interface ReadSection {
  section: Section;
  content: SectionContent;
}

interface Head {
  text: string;
  options: ParseOptions;
  frontMatter: FrontMatter | undefined;
  bodyStart: number;
}

/** Moves each section's content to its place. This runs over the whole draft at every edit, so it does little else. */
export function assembleDraft(
  { text, options, frontMatter, bodyStart }: Head,
  readings: readonly ReadSection[],
): Draft {
  let offset = bodyStart;
  const sections = readings.map(({ section, content }): SectionAt => {
    offset += section.text.length;
    return { start: offset - section.text.length, section, content };
  });
  const draft: Draft = {
    text,
    options,
    claims: placeClaims(sections),
    placeholders: [],
    hedged: [],
    includes: [],
    uncheckedLinks: [],
    problems: [...(frontMatter?.problems ?? [])],
    sentenceCounts: { all: 0, cited: 0 },
    sections,
    sentences: () => sections.flatMap(placeSentences),
    keyUses: () => [...(frontMatter?.nocite ?? []), ...listKeyUses(sections)],
    footnotes: () => listFootnotes(sections),
  };
  for (const placed of sections) {
    draft.sentenceCounts.all += placed.content.sentences.length;
    draft.sentenceCounts.cited += placed.content.citedSentences;
    if (placed.content.remarkable) addRemarks(draft, placed);
  }
  return draft;
}

function addRemarks(draft: Draft, placed: SectionAt): void {
  const { start, content } = placed;
  for (const span of content.placeholders) draft.placeholders.push(shiftSpan(span, start));
  for (const span of content.uncheckedLinks) draft.uncheckedLinks.push(shiftSpan(span, start));
  for (const include of content.includes) draft.includes.push({ ...include, span: shiftSpan(include.span, start) });
  for (const problem of content.problems) draft.problems.push({ ...problem, span: shiftSpan(problem.span, start) });
  draft.hedged.push(...placeSentences(placed).filter((sentence) => sentence.hedged));
}

function placeSentences({ start, content }: SectionAt): Sentence[] {
  return content.sentences.map((sentence) => ({
    ...sentence,
    span: shiftSpan(sentence.span, start),
    sectionStart: start,
  }));
}

function placeClaims(sections: readonly SectionAt[]): DraftClaim[] {
  let starts: Map<Section, number> | undefined;
  const startOf = (home: Section): number =>
    (starts ??= new Map(sections.map(({ section, start }) => [section, start]))).get(home) ?? 0;
  const ids = new Set<string>();
  const repeats = new Map<string, number>();
  const claims: DraftClaim[] = [];
  for (const { start, content } of sections) {
    for (const claim of content.claims) {
      const isRepeat = ids.size === ids.add(claim.id).size;
      if (isRepeat) repeats.set(claim.id, (repeats.get(claim.id) ?? 1) + 1);
      claims.push(placeClaim(claim, isRepeat ? `${claim.id}-${repeats.get(claim.id)}` : claim.id, start, startOf));
    }
  }
  return claims;
}

// Every field is named, because objects of one shape are several times quicker to make than spread ones.
function placeClaim(claim: SectionClaim, id: string, start: number, startOf: (home: Section) => number): DraftClaim {
  return {
    id,
    text: claim.text,
    standalone: claim.standalone,
    context: claim.context,
    contextTargets: claim.contextTargets,
    span: shiftSpan(claim.span, start),
    citations: claim.citations.map((citation) => placeCitation(citation, start, startOf)),
    role: claim.role,
    ignored: claim.ignored,
    computed: claim.computed,
    scopeNote: claim.scopeNote,
    excerpt: claim.excerpt,
    sectionStart: start,
  };
}

function placeCitation(citation: SectionCitation, start: number, startOf: (home: Section) => number): Citation {
  const { locator, keyHome, locatorHome } = citation;
  return {
    key: citation.key,
    keySpan: shiftSpan(citation.keySpan, keyHome ? startOf(keyHome) : start),
    marker: shiftSpan(citation.marker, start),
    targets: citation.targets,
    locator: locator && { ...locator, span: shiftSpan(locator.span, locatorHome ? startOf(locatorHome) : start) },
    pointer: citation.pointer,
  };
}
