import type { Draft } from '../draft/draft';
import { sourceFixes, supplyFixes } from '../findings/source-fixes';
import { addMarker, changeKey } from '../fixes/citations';
import { editProse } from '../fixes/edit-prose';
import { actionFix, editFix, type EditFix, type Fix } from '../fixes/fix';
import { hedgeClaim } from '../fixes/hedge';
import { ignoreProse } from '../fixes/ignore';
import { removeClaims, removeLeavingPlaceholder } from '../fixes/remove';
import type { Source } from '../sources/source';
import { sliceSpan } from '../text/span';
import type { Verdict } from '../verdict/verdict';
import { viewOf } from './collect-findings';
import { ask, type Judging } from './judging';
import type { DraftItem, Loaded } from './loaded';
import { findInProject } from './other-sources';
import type { Parts } from './parts';
import type { ReportedClaim } from './report';

export type EditableItem = DraftItem & { file: { draft: Draft } };

export interface Fixing {
  parts: Parts;
  loaded: Loaded;
  judging: Judging;
}

type Offer = Fix | false | undefined;

/** Best first, by the claim's status. */
export async function claimFixes(fixing: Fixing, item: EditableItem, reported: ReportedClaim): Promise<Offer[]> {
  const { verdict } = item.basis;
  if (!verdict) return [];
  const { file, claim } = item;
  const target = { draft: fixing.loaded.path, id: item.id };
  const read = verdict.evidence.length > 0 && actionFix('Read the passage', { type: 'read-passage', ...target });
  const decided = reported.signOff && !reported.signOff.lapsed ? reported.signOff.decision : undefined;
  const accept =
    (reported.blocking || (verdict.status === 'supported' && !decided)) &&
    actionFix('Sign off this claim', { type: 'sign-off', decision: 'accept', ...target });
  const revoke =
    reported.signOff &&
    actionFix(`Revoke the ${reported.signOff.decision === 'accept' ? 'sign-off' : 'rejection'}`, {
      type: 'revoke',
      ...target,
    });
  if (claim.ignored || decided === 'accept') return [read, revoke, accept];

  const remove = [
    editFix('Remove the claim', 'remove', file, removeClaims(file.draft, [claim])),
    editFix(
      'Remove the claim, and leave [] in its place',
      'remove-leaving-mark',
      file,
      removeLeavingPlaceholder(file.draft, claim),
    ),
  ];
  const ignore = editFix('Ignore this claim', 'ignore', file, ignoreProse(file.draft, claim));
  const help = assistance(fixing, item, verdict);
  switch (verdict.status) {
    case 'supported':
      if (decided === 'reject') return [read, ...remove, revoke, accept];
      return [
        read,
        accept,
        actionFix('Reject this claim', { type: 'sign-off', decision: 'reject', ...target }),
        revoke,
      ];
    case 'contradicted':
      return [correction(item), ...remove, read, accept, revoke, ...help];
    case 'unchecked':
      return [...mends(fixing, item, verdict), ...help, read, accept, revoke, ignore];
    case 'unsupported':
    case 'escalate': {
      const cite = await citeInstead(fixing, item);
      return [
        read,
        accept,
        correction(item),
        ...cite,
        await hedge(fixing, item, verdict),
        ...remove,
        ...help,
        revoke,
        ignore,
      ];
    }
  }
}

export function citeFix(
  { file, claim }: EditableItem,
  { key, title }: Pick<Source, 'key' | 'title'>,
): EditFix | undefined {
  const [only, ...others] = claim.citations;
  const name = title ? `${key} (${title})` : key;
  const instead = only && others.length === 0 ? changeKey(file.draft, only, key) : undefined;
  return (
    editFix(`Cite ${name} instead`, 'cite', file, instead) ??
    editFix(`Cite ${name} as well`, 'cite', file, addMarker(file.draft, claim, key))
  );
}

function correction({ file, claim, basis }: EditableItem): EditFix | undefined {
  const corrections = basis.verdict?.corrections ?? [];
  if (corrections.length === 0) return undefined;
  const changes = corrections.map(({ span, text }) => `“${sliceSpan(claim.text, span)}” to “${text}”`);
  return editFix(`Correct ${changes.join(' and ')}`, 'correct', file, editProse(file.draft, claim, corrections));
}

async function citeInstead({ parts, loaded, judging }: Fixing, item: EditableItem): Promise<Offer[]> {
  const { assertion, cited } = item.basis;
  const found = await findInProject(
    parts,
    loaded,
    { assertion, except: cited.map(({ entry }) => entry?.key), effort: 'menu' },
    judging,
  );
  return found.map(({ source }) => citeFix(item, source));
}

/** The marker stays only if the source supports the hedged sentence. */
async function hedge(
  { parts, judging }: Fixing,
  { file, claim, basis }: EditableItem,
  verdict: Verdict,
): Promise<Offer> {
  // Dropping the marker would hide the misquote, and leave the wrong words in somebody's mouth.
  if (verdict.misquotes.length > 0) return undefined;
  const hedged = await hedgeClaim(file.draft, claim, verdict.sourceHedge);
  if (!hedged || !basis.job) return undefined;
  const { assertion, keepingMarker, droppingMarker } = hedged;
  const judged =
    keepingMarker.length > 0 ? await ask({ ...basis.job, assertion }, parts.judges.local, judging) : undefined;
  return judged?.status === 'supported'
    ? editFix('Hedge the claim, and keep its citation', 'hedge', file, keepingMarker)
    : editFix('Hedge the claim, and drop its marker', 'hedge', file, droppingMarker);
}

function mends({ loaded }: Fixing, { file, claim, basis }: EditableItem, { failure }: Verdict): Offer[] {
  const view = viewOf(loaded, file, file.draft);
  return [
    ...claim.citations.flatMap((citation, index) => sourceFixes(view, citation, basis.cited[index]!)),
    ...basis.sources.flatMap(({ key, abstractOnly }) => (abstractOnly ? supplyFixes({ draft: loaded.path, key }) : [])),
    failure === 'model-missing' && actionFix('Download the model', { type: 'download-model' }),
    failure === 'unknown-language' &&
      actionFix('Choose a multilingual model', { type: 'open-settings', setting: 'multilingualModel' }),
    failure === 'over-budget' && actionFix('Change the budget', { type: 'open-settings', setting: 'budget' }),
    failure === 'bad-key' && actionFix('Set up the judge', { type: 'open-settings', setting: 'judge' }),
  ];
}

/** What a remote judge could do for the claim, on request. */
function assistance({ parts, loaded }: Fixing, { id, basis }: EditableItem, verdict: Verdict): Offer[] {
  if (!basis.job || basis.confidential || parts.options.trusted === false || basis.gaps.length > 0) return [];
  const target = { draft: loaded.path, id };
  const [first, stronger] = [parts.judges.first(), parts.judges.stronger()];
  const isOpen =
    verdict.status === 'escalate' || verdict.failure === 'unknown-language' || verdict.failure === 'too-long';
  const isJudged = verdict.status !== 'unchecked';
  return [
    (stronger ? verdict.judge !== stronger.name : isOpen) &&
      actionFix('Ask a stronger judge', { type: 'ask-stronger-judge', ...target }),
    isJudged &&
      Boolean(stronger?.rewrite ?? first?.rewrite) &&
      actionFix('Rewrite to match the source', { type: 'rewrite', ...target }),
    isJudged &&
      verdict.status !== 'contradicted' &&
      actionFix('Find a source for it', { type: 'find-source', ...target }),
  ];
}
