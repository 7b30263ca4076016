import type { CheckedDraft, CheckedProject, Found } from '../findings/finding';
import { FINDING_RULES, severityOf } from '../findings/kinds';
import type { Severity } from '../findings/severity';
import { editProse } from '../fixes/edit-prose';
import { editFix } from '../fixes/fix';
import type { Draft, Sentence } from '../draft/draft';
import type { StoredSignOff } from '../signoffs/store';
import { countWhile } from '../text/binary-search';
import type { Span } from '../text/span';
import type { DraftItem, Loaded, LoadedFile } from './loaded';

/** A finding with what its sign-off and its fixes need. */
export interface Finding extends Found {
  id: string;
  code: string;
  severity: Severity;
  /** The file whose sign-offs apply. */
  owner: LoadedFile;
  about?: DraftItem;
  /** For a hint on a sentence. */
  sentence?: Sentence;
  /** The latest decision on it, or on what it was before a rewording. */
  signed?: StoredSignOff;
}

export function collectFindings(loaded: Loaded): Finding[] {
  const { project, catalogue, signOffs } = loaded.surroundings;
  const findings: Finding[] = [];
  const repeats = new Map<string, number>();
  const add = (code: string, owner: LoadedFile, found: Found & Pick<Finding, 'sentence'>): void => {
    const severity = severityOf(code, project.config.findings);
    if (severity === 'off') return;
    const stem = shortHash(code + found.subject);
    const repeat = (repeats.get(stem) ?? 0) + 1;
    repeats.set(stem, repeat);
    findings.push({ ...found, id: repeat === 1 ? stem : `${stem}-${repeat}`, code, severity, owner } as Finding);
  };

  for (const file of loaded.files) {
    if (!file.draft) continue;
    const view = viewOf(loaded, file, file.draft);
    for (const rule of FINDING_RULES) for (const found of rule.inDraft?.(view) ?? []) add(rule.code, file, found);
    for (const [code, found] of hintsIn(loaded, file, view)) add(code, file, found);
  }
  const fileOf: CheckedProject['fileOf'] = (path) => ({ path, text: loaded.surroundings.textOf(path) });
  const view: CheckedProject = { fileOf, catalogue, project, signOffs, unused: loaded.unused };
  for (const rule of FINDING_RULES)
    for (const found of rule.inProject?.(view) ?? []) add(rule.code, loaded.files[0], found);
  addSignOffs(findings);
  return findings;
}

/** Only a finding that blocks is ever signed. */
function addSignOffs(findings: Finding[]): void {
  const blocking = findings.filter(({ blocking }) => blocking);
  for (const owner of new Set(blocking.map((finding) => finding.owner))) {
    for (const code of new Set(blocking.map((finding) => finding.code))) {
      const alike = blocking.filter((finding) => finding.owner === owner && finding.code === code);
      const leftBehind = owner.ledger.leftBehindBy(
        code,
        alike.map(({ id, subject }) => ({ id, text: subject })),
      );
      for (const finding of alike) finding.signed = owner.ledger.of(finding.id)[0] ?? leftBehind.get(finding.id);
    }
  }
}

export function viewOf(
  { path, surroundings }: Loaded,
  file: LoadedFile,
  draft: Draft,
): CheckedDraft & { claims: DraftItem[] } {
  const { catalogue, project } = surroundings;
  const claims = file.items.filter(({ basis, claim }) => basis.remarkable && !claim.ignored);
  return { reportPath: path, file, draft, claims, catalogue, project, brokenIncludes: file.brokenIncludes };
}

/** At most one to a sentence: that on the sentence itself, or else that on its first claim that has one. */
function hintsIn(
  loaded: Loaded,
  file: LoadedFile,
  { draft, claims }: ReturnType<typeof viewOf>,
): [string, Found & Pick<Finding, 'sentence'>][] {
  const { findings } = loaded.surroundings.project.config;
  const hints: [string, Found & Pick<Finding, 'sentence'>][] = [];
  const hinted = new Set<number>();
  file.sentenceHints ??= loaded.session.hinterFor(file.path)(draft, (code) => severityOf(code, findings) !== 'off');
  for (const { sentence, hint } of file.sentenceHints) {
    hinted.add(sentence.span.start);
    hints.push([hint.code, { span: sentence.span, message: hint.message, subject: sentence.text, sentence }]);
  }
  for (const about of claims) {
    const { claim, basis } = about;
    if (!basis.hint) continue;
    const sentenceStart = startOfSentence(draft, claim.span);
    if (hinted.has(sentenceStart)) continue;
    hinted.add(sentenceStart);
    const { code, message, evidence, fix } = basis.hint;
    const fixes: Found['fixes'] = () => [
      fix && editFix(fix.title, 'correct', file, editProse(draft, claim, fix.replacements)),
    ];
    hints.push([code, { span: claim.span, message, subject: claim.text, about, evidence, fixes }]);
  }
  return hints;
}

function startOfSentence({ sections }: Draft, { start }: Span): number {
  const section = sections[countWhile(sections, (one) => one.start <= start) - 1];
  const sentence = section?.content.sentences.findLast(({ span }) => section.start + span.start <= start);
  return section && sentence ? section.start + sentence.span.start : start;
}

/** FNV-1a. Every finding is named anew on each edit, which is too often for SHA-256. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}
