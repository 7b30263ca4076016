import { sha256 } from '../text/hash';
import { overlaps, type Span } from '../text/span';
import { type Antecedent, antecedentOf, assertionOf } from './assertion';
import type { Block } from './block';
import type { SectionCitation, Surroundings } from './citations';
import { carriesDirective, findIgnored, HEDGED, type Ignoring } from './directives';
import type { Draft, DraftClaim, DraftProblem, Sentence } from './draft';
import { citingAnchors, type Excerpt, textOf } from './excerpt';
import { sentenceOnlyPoints } from './pointers';
import type { PlacedAnchor } from './prose';
import { type CitedProse, readCitedProse, type Scope } from './scopes';
import { isReferenceEntry } from './section';
import { findVerbs } from './verbs';

/** What a section says, in its place in the draft. Spans count from its start. */
export interface SectionContent extends Pick<Draft, 'placeholders' | 'includes' | 'uncheckedLinks' | 'problems'> {
  claims: SectionClaim[];
  sentences: Omit<Sentence, 'sectionStart'>[];
  citedSentences: number;
  /** It has something to report besides claims and sentences. */
  remarkable: boolean;
  after: Flow;
}

export interface SectionClaim extends Omit<DraftClaim, 'sectionStart' | 'citations'> {
  citations: SectionCitation[];
}

/** What one section hands on to the next. */
export interface Flow {
  ignoring: Ignoring;
  inReferences: boolean;
  previous?: Antecedent;
  introduction?: Antecedent;
}

const ID_LENGTH = 8;
const SPEAKS_OF_ITS_SOURCE =
  /\b(?:see|sources?|from|based on|cited|quoted|reported in|described in|taken|according)\b/i;

export function readContent(around: Surroundings, before: Flow): SectionContent {
  const { section } = around;
  const { listed, inReferences } = findReferenceList(around, before.inReferences);
  const proses = readCitedProse(section.blocks, around);
  const ignored = findIgnored(section.text, proses, before.ignoring);
  const ignoresFile = around.find('ignore-file') !== undefined;
  const isIgnored = (span: Span): boolean => ignoresFile || ignored.spans.some((other) => overlaps(span, other));

  const claims: SectionClaim[] = [];
  const sentences: SectionContent['sentences'] = [];
  const bodyAnchors: PlacedAnchor[] = [];
  const strays: PlacedAnchor[] = [];
  let { previous, introduction } = before;
  for (const cited of proses) {
    const block = cited.prose.blocks[0] as Block;
    if (listed.has(block)) continue;
    const isBody = !block.footnote && (!inReferences || cited.scopes.length > 0);
    if (isBody) bodyAnchors.push(...cited.prose.anchors);
    if (isBody && cited.sentences.length === 0) strays.push(...cited.prose.anchors.filter(namesKey));
    if (block.kind !== 'item' && cited.sentences.length > 0) introduction = undefined;
    for (const sentence of cited.sentences) {
      for (const scope of cited.scopes.filter(({ excerpt }) => startsIn(excerpt, sentence))) {
        if (block.footnote && !isRemarkOfItsOwn(scope.excerpt)) continue;
        claims.push(claimOf(scope, isIgnored(scope.excerpt.span), previous, introduction));
      }
      if (isBody) sentences.push({ ...sentenceOf(sentence, cited), ignored: isIgnored(sentence.span) });
      previous = block.kind === 'heading' || block.row ? undefined : antecedentOf(sentence, previous);
    }
    if (block.kind === 'paragraph' && previous && /[:：]$/.test(previous.text)) introduction = previous;
  }

  const spansOf = (role: PlacedAnchor['role']): Span[] =>
    bodyAnchors
      .filter((anchor) => anchor.role === role && !isIgnored(anchor))
      .map(({ start, end }) => ({ start, end }));
  const judged = claims.filter(({ role, ignored }) => role === 'assertion' && !ignored);
  const marks = section.blocks.flatMap((block) => block.marks);
  const remarks = {
    placeholders: spansOf('placeholder'),
    uncheckedLinks: spansOf('unchecked-link'),
    includes: marks.flatMap((mark) =>
      mark.kind === 'include' ? [{ path: mark.path, span: { start: mark.start, end: mark.end } }] : [],
    ),
    problems:
      section.unreadable && !isIgnored({ start: 0, end: 1 })
        ? [unreadable(section.text)]
        : [...ignored.problems, ...strays.filter((anchor) => !isIgnored(anchor)).map(strayMarker)],
  };
  return {
    claims,
    sentences,
    citedSentences: sentences.filter(({ span }) => judged.some((claim) => overlaps(claim.span, span))).length,
    ...remarks,
    remarkable: Object.values(remarks).some((list) => list.length > 0) || sentences.some((sentence) => sentence.hedged),
    after: { ignoring: ignored.after, inReferences, previous, introduction },
  };
}

function findReferenceList(
  { section }: Surroundings,
  inReferences: boolean,
): { listed: Set<Block>; inReferences: boolean } {
  const listed = new Set<Block>();
  for (const declaration of section.declarations) {
    if (declaration.kind === 'heading') inReferences = declaration.opensReferences;
    else if (declaration.kind === 'entry' && isReferenceEntry(declaration, inReferences)) listed.add(declaration.block);
  }
  return { listed, inReferences };
}

function startsIn(excerpt: Excerpt, sentence: Excerpt): boolean {
  return excerpt.range.start >= sentence.range.start && excerpt.range.start < sentence.range.end;
}

/** In a footnote, a marker mostly says where the main text comes from. A full sentence before it is a claim as well. */
function isRemarkOfItsOwn(excerpt: Excerpt): boolean {
  const text = textOf(excerpt);
  const bracketed = citingAnchors(excerpt).every(
    (anchor) => anchor.shown === '' && anchor.citations[0]?.targets[0]?.kind === 'key',
  );
  return bracketed && findVerbs(text).length > 0 && !SPEAKS_OF_ITS_SOURCE.test(text) && !sentenceOnlyPoints(text);
}

// Each edit reads every claim. Objects that were spread each have a shape of their own, which makes that ten times slower.
function claimOf(
  { excerpt, note }: Scope,
  ignored: boolean,
  previous?: Antecedent,
  introduction?: Antecedent,
): SectionClaim {
  const assertion = assertionOf(excerpt, previous, introduction);
  const citations = withoutRepeats(citingAnchors(excerpt).flatMap((anchor) => anchor.citations));
  const inOwnVoice = excerpt.prose.blocks.every((block) => !block.quote);
  const points = citations.every((citation) => citation.pointer) || (inOwnVoice && sentenceOnlyPoints(assertion.text));
  const computed = excerpt.anchors.find((anchor) => anchor.role === 'computed')?.shown;
  const keys = citations.map((citation) => citation.key);
  return {
    id: sha256(JSON.stringify([assertion.text, keys])).slice(0, ID_LENGTH),
    text: assertion.text,
    standalone: assertion.standalone,
    context: assertion.context,
    contextTargets: assertion.contextTargets,
    span: excerpt.span,
    citations: citations.map(({ key, keySpan, marker, targets, locator, pointer, keyHome, locatorHome }) => {
      return { key, keySpan, marker, targets, locator, pointer, keyHome, locatorHome };
    }),
    role: points ? 'pointer' : 'assertion',
    ignored,
    computed,
    scopeNote: note,
    excerpt,
  };
}

/** A key that is cited twice in one claim counts once, unless it gives another page. */
function withoutRepeats(citations: SectionCitation[]): SectionCitation[] {
  const seen = new Set<string>();
  return citations.filter(({ key, locator, pointer }) => {
    const name = JSON.stringify([key, locator?.value, pointer]);
    return !seen.has(name) && seen.add(name);
  });
}

function sentenceOf(excerpt: Excerpt, { prose, scopes }: CitedProse): Omit<Sentence, 'sectionStart' | 'ignored'> {
  const only = scopes.length === 1 ? scopes[0]?.excerpt.range : undefined;
  const has = (role: PlacedAnchor['role']): boolean => excerpt.anchors.some((anchor) => anchor.role === role);
  return {
    text: textOf(excerpt),
    span: excerpt.span,
    block:
      (prose.blocks.findLast((block) => block.span.start <= excerpt.span.start) ?? prose.blocks[0])?.kind ??
      'paragraph',
    beforeClosingMarker: only?.end === prose.text.length && only.start >= excerpt.range.end,
    cited: scopes.some((scope) => overlaps(scope.excerpt.span, excerpt.span)),
    linked: has('unchecked-link') || has('aside'),
    hedged: carriesDirective(excerpt, HEDGED),
    computed: has('computed'),
    excerpt,
  };
}

/** A note's name or an address on a line of its own is an ordinary link. */
function namesKey({ citations: [first] }: PlacedAnchor): boolean {
  return first?.targets[0]?.kind === 'key' && first.targets[1]?.kind !== 'note';
}

function strayMarker({ start, end }: Span): DraftProblem {
  const message = 'This marker stands alone, so nothing is checked against it. Move it to the end of its sentence.';
  return { code: 'stray-marker', span: { start, end }, message };
}

function unreadable(text: string): DraftProblem {
  const message =
    'This block has too much markup to be read, so its claims were not checked. Divide it with blank lines.';
  return { code: 'unreadable-block', span: { start: 0, end: Math.min(text.trimEnd().length, 80) }, message };
}
