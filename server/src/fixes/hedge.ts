import type { Assertion } from '../draft/claim';
import { HEDGED } from '../draft/directives';
import type { Draft, DraftClaim } from '../draft/draft';
import { citingAnchors, type Excerpt } from '../draft/excerpt';
import type { PlacedAnchor } from '../draft/prose';
import { applyReplacements, type Replacement, shiftSpan } from '../text/span';
import { comment } from './comments';
import { withSpaceBefore } from './cut-clauses';
import { deleteLines } from './cut-lines';
import { editExcerpt, inDraft, sectionTextOf } from './edit-prose';
import { hedgeChinese } from './hedge-chinese';
import { hedgeEnglish } from './hedge-english';
import { escapeMarkdown } from './markup-edits';
import { orphanedFootnotes } from './remove';

export interface Hedge {
  /** The hedged claim, for a judge to say whether it may keep its citation. */
  assertion: Assertion;
  /** Empty if the claim was hedged already. */
  keepingMarker: Replacement[];
  /** Leaves a comment in the marker's place, so that the sentence is still counted. */
  droppingMarker: Replacement[];
}

/** `sourceHedge` is the source's own word of doubt. `undefined` means that no hedge fits: a question, a bare quote. */
export async function hedgeClaim(draft: Draft, claim: DraftClaim, sourceHedge?: string): Promise<Hedge | undefined> {
  const isOneSentence = claim.scopeNote === undefined && claim.excerpt.prose.blocks.length === 1;
  const changes = isOneSentence ? await hedgeText(claim.text, sourceHedge, draft) : undefined;
  if (!changes) return undefined;
  const standaloneChanges =
    claim.standalone === undefined ? undefined : await hedgeText(claim.standalone, sourceHedge, draft);
  const assertion: Assertion = {
    text: applyReplacements(claim.text, changes),
    standalone: standaloneChanges && applyReplacements(claim.standalone ?? '', standaloneChanges),
    context: claim.context,
  };

  const section = sectionTextOf(draft, claim);
  const edits = editExcerpt(section, claim.excerpt, changes);
  const dropped = inDraft(claim, [...edits, ...dropMarkers(section, claim.excerpt, comment(draft, HEDGED))]);
  const orphans = orphanedFootnotes(
    draft,
    claim.citations.map((citation) => citation.marker),
  );
  return {
    assertion,
    keepingMarker: inDraft(claim, edits),
    droppingMarker: [...dropped, ...deleteLines(draft.text, orphans)],
  };
}

async function hedgeText(
  text: string,
  sourceHedge: string | undefined,
  draft: Draft,
): Promise<Replacement[] | undefined> {
  if (/^[(（][^()（）]+[)）]$/.test(text)) {
    const inside = await hedgeText(text.slice(1, -1), sourceHedge, draft);
    return inside?.map((change) => ({ ...change, span: shiftSpan(change.span, 1) }));
  }
  if (/[?？]$/.test(text) || /^["“「][^"“”]*["”」][.。]?$/.test(text)) return undefined;
  if ((text.match(/\p{Script=Han}/gu)?.length ?? 0) > text.split(' ').length) return hedgeChinese(text, sourceHedge);
  return hedgeEnglish(text, sourceHedge, draft.text);
}

function dropMarkers(section: string, excerpt: Excerpt, mark: string): Replacement[] {
  const anchors = citingAnchors(excerpt);
  const place = anchors.findLast((anchor) => anchor.shown === '');
  const edits = anchors.flatMap((anchor): Replacement[] => {
    if (anchor.shown !== '') return unlink(anchor, excerpt);
    // At the start of a line, a comment would turn the rest of that line into HTML.
    const span = withSpaceBefore(section, anchor);
    return [{ span, text: anchor === place ? (span.start < anchor.start ? ' ' : '') + mark : '' }];
  });
  const { end } = excerpt.span;
  return place ? edits : [...edits, { span: { start: end, end }, text: ` ${mark}` }];
}

/** A citation that is part of the sentence leaves its words behind. */
function unlink({ start, end, shown }: PlacedAnchor, { prose }: Excerpt): Replacement[] {
  if (shown !== undefined)
    return [
      {
        span: { start, end },
        text: escapeMarkdown(shown.replace(/^(t)he source$/i, (_, t) => (t === 'T' ? 'One source' : 'one source'))),
      },
    ];
  const wrapper = prose.wrappers.find(({ open }) => open.start === start);
  return wrapper ? [wrapper.open, wrapper.close].map((span) => ({ span, text: '' })) : [];
}
