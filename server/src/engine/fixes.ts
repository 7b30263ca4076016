import type { Sentence } from '../draft/draft';
import { entryFix } from '../findings/source-fixes';
import { addMarker } from '../fixes/citations';
import { editProse } from '../fixes/edit-prose';
import { actionFix, editFix, fileEdit, type EditFix, type Fix } from '../fixes/fix';
import { ignoreProse } from '../fixes/ignore';
import { countLinksAsCitations } from '../fixes/links';
import { removeClaims } from '../fixes/remove';
import { judgingFor } from './check';
import { claimFixes, type Fixing } from './claim-fixes';
import type { Finding } from './collect-findings';
import { findInProject } from './other-sources';
import type { Parts } from './parts';
import type { Report, ReportedFinding } from './report';
import { checkedOf } from './reporter';
import { isInDraft, subjectOf } from './subjects';
import { UserError } from './user-error';
import { kindOf } from '../findings/kinds';

export async function fixesFor(parts: Parts, report: Report, id: string, signal?: AbortSignal): Promise<Fix[]> {
  const { loaded, item, finding } = subjectOf(report, id);
  const fixing: Fixing = { parts, loaded, judging: judgingFor(parts, loaded, { trigger: 'edit', signal }) };
  const offers = finding
    ? await findingFixes(
        fixing,
        finding,
        report.findings.find((one) => one.id === id)!,
      )
    : isInDraft(item)
      ? await claimFixes(
          fixing,
          item,
          report.claims.find((one) => one.id === id)!,
        )
      : [];
  const fixes = offers.filter((offer) => offer !== undefined && offer !== false);
  return [...new Map(fixes.map((fix) => [fix.title, fix])).values()];
}

export function bulkFix(report: Report, kind: 'correct' | 'remove', ids: string[]): EditFix | undefined {
  const chosen = new Set(ids);
  const { loaded } = checkedOf(report);
  const items = loaded.claims
    .filter(isInDraft)
    .filter(({ id, basis }) => chosen.has(id) && (kind === 'remove' || basis.verdict?.corrections.length));
  const edits = [...new Set(items.map(({ file }) => file))].flatMap((file) => {
    const own = items.filter((item) => item.file === file);
    const replacements =
      kind === 'remove'
        ? removeClaims(
            file.draft,
            own.map(({ claim }) => claim),
          )
        : own.flatMap(({ claim, basis }) => editProse(file.draft, claim, basis.verdict?.corrections ?? []));
    return replacements.length > 0 ? fileEdit(file, replacements) : [];
  });
  const title = `${kind === 'remove' ? 'Remove' : 'Correct'} ${items.length} claim${items.length === 1 ? '' : 's'}`;
  return edits.length > 0 ? { title, kind, edits } : undefined;
}

export function supplySource(report: Report, key: string, content: { text: string } | { file: string }): EditFix {
  const { surroundings, files } = checkedOf(report).loaded;
  const use = files.flatMap(({ items }) => items).find(({ basis }) => basis.cites.includes(key));
  const index = use?.claim.citations.findIndex((citation) => citation.key === key) ?? -1;
  const entry = use?.basis.cited[index]?.entry;
  // A footnote or a link finds its new entry by the address.
  const url = entry ? undefined : use?.claim.citations[index]?.targets.find((target) => target.kind === 'url')?.url;
  const title = 'text' in content ? 'Add the passage to the source' : 'Attach the file to the source';
  const fix = entryFix(title, surroundings.catalogue, entry?.key ?? key, { url, ...content });
  if (!fix) throw new UserError('The sources file is broken. Mend it first.');
  return fix;
}

export function countLinks(report: Report): EditFix | undefined {
  const [file] = checkedOf(report).loaded.files;
  return editFix(
    'Count the links of this draft as citations',
    'mend',
    file,
    file.draft && countLinksAsCitations(file.draft),
  );
}

async function findingFixes(
  fixing: Fixing,
  finding: Finding,
  reported: ReportedFinding,
): Promise<(Fix | false | undefined)[]> {
  const target = { draft: fixing.loaded.path, id: finding.id };
  const { sentence, owner, code } = finding;
  return [
    ...((await finding.fixes?.()) ?? []),
    ...(sentence && code === 'uncited-claim' ? await markersFor(fixing, finding, sentence) : []),
    reported.evidence.length > 0 && actionFix('Read the passage', { type: 'read-passage', ...target }),
    reported.blocking &&
      !kindOf(code)?.fixed &&
      actionFix(`Sign off this finding (${code})`, { type: 'sign-off', decision: 'accept', ...target }),
    reported.signOff && actionFix(`Revoke the sign-off (${code})`, { type: 'revoke', ...target }),
    sentence && owner.draft && editFix('Ignore this sentence', 'ignore', owner, ignoreProse(owner.draft, sentence)),
  ];
}

async function markersFor(
  { parts, loaded, judging }: Fixing,
  { owner }: Finding,
  sentence: Sentence,
): Promise<(Fix | undefined)[]> {
  const found = await findInProject(
    parts,
    loaded,
    { assertion: { text: sentence.text }, except: [], effort: 'menu' },
    judging,
  );
  return found.map(({ source: { key, title } }) =>
    editFix(
      `Cite ${title ? `${key} (${title})` : key}`,
      'cite',
      owner,
      owner.draft && addMarker(owner.draft, sentence, key),
    ),
  );
}
