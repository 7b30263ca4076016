import type { CitedSource } from '../findings/finding';
import { kindOf } from '../findings/kinds';
import type { StoredSignOff } from '../signoffs/store';
import { createLineIndex, type LineIndex } from '../text/line-index';
import { blocksPublishing, isPublishable, outcomeOf } from '../verdict/publishable';
import type { Verdict } from '../verdict/verdict';
import { collectFindings, type Finding } from './collect-findings';
import { uncheckedVerdict } from './judging';
import { idInFile, type Item, type Loaded, type LoadedFile } from './loaded';
import { placeEvidence, summariseCited } from './places';
import type { Report, ReportedClaim, ReportedFinding, ReportedPointer, RunFailure, Summary } from './report';
import { reportSignOff, signableClaim, signableFinding } from './signables';
import { mergeSummaries } from './summary';
import { UserError } from './user-error';

/** What a report was made from. */
export interface Checked {
  loaded: Loaded;
  findings: Finding[];
}

const madeFrom = new WeakMap<Report, Checked>();

export function checkedOf(report: Report): Checked {
  const checked = madeFrom.get(report);
  if (!checked) throw new UserError('This report is out of date. Check the draft again.');
  return checked;
}

const PENDING: Verdict = uncheckedVerdict('pending', []);

/** Makes the reports of one check, each time from what is known by then. */
export class Reporter {
  /** From the last report, with the verdict that each was made from. */
  private claims: ReportedClaim[] = [];
  private verdicts: (Verdict | undefined)[] = [];
  private readonly leftBehind = new Map<LoadedFile, Map<string, StoredSignOff>>();
  private readonly greensNeedSignOff: boolean;
  private unchanging?: Pick<Report, 'pointers' | 'sources'>;

  constructor(
    private readonly loaded: Loaded,
    private readonly judgeProblems: RunFailure[],
  ) {
    this.greensNeedSignOff = loaded.surroundings.project.config.requireSignOff.includes('supported');
    for (const file of loaded.files) {
      const claims = file.draft?.claims ?? [];
      this.leftBehind.set(file, file.ledger.leftBehind(claims));
    }
  }

  report(): Report {
    const { loaded } = this;
    const { path, files, surroundings, silence } = loaded;
    const items = silence ? [] : loaded.claims;
    const findings = silence ? [] : collectFindings(loaded);
    this.claims = items.map(
      (item, index) => (this.verdicts[index] === item.basis.verdict && this.claims[index]) || this.reportClaim(item),
    );
    this.verdicts = items.map(({ basis }) => basis.verdict);
    this.unchanging ??= silence
      ? { pointers: [], sources: {} }
      : { pointers: this.pointers(), sources: this.sources() };
    const reportedFindings = this.reportFindings(findings);
    const report: Report = {
      path,
      kind: files[0].draft ? 'draft' : 'claims-file',
      text: files[0].text,
      project: surroundings.project.folder,
      quiet: silence !== undefined,
      excluded: silence === 'excluded' || undefined,
      claims: this.claims,
      ...this.unchanging,
      findings: reportedFindings,
      summary: this.summarise(reportedFindings),
      dependencies: [...surroundings.dependencies()].filter((dependency) => dependency !== path),
      failures: this.failures(reportedFindings),
    };
    madeFrom.set(report, { loaded, findings });
    return report;
  }

  reportClaim(item: Item): ReportedClaim {
    const { id, file, claim, basis } = item;
    const { surroundings } = this.loaded;
    const verdict = basis.verdict ?? PENDING;
    const signOff = file.ledger.of(idInFile(item))[0] ?? this.leftBehind.get(file)?.get(idInFile(item));
    const reported: ReportedClaim = {
      id,
      path: file.path,
      cites: basis.cites,
      text: basis.assertion.text,
      span: claim?.span,
      range: claim && file.lines.rangeOf(claim.span),
      citations: claim?.citations ?? [],
      pending: !basis.verdict,
      status: verdict.status,
      supported: verdict.supported,
      contradicted: verdict.contradicted,
      judge: verdict.judge,
      reasons: verdict.reasons,
      evidence: basis.verdict ? (basis.evidence ??= placeEvidence(verdict.evidence, basis.cited, surroundings)) : [],
      cause: verdict.status === 'unchecked' ? verdict.reasons[0] : undefined,
      causeCode: verdict.cause,
      reportedOnce: verdict.status === 'unchecked' && this.isReportedOnce(item) ? true : undefined,
      confidential: basis.confidential || undefined,
      ignored: claim?.ignored ?? false,
      signOff: signOff && reportSignOff(signOff, signableClaim(item, surroundings.thresholds)),
      blocking: false,
    };
    reported.blocking = blocksPublishing(outcomeOf(reported, this.greensNeedSignOff));
    return reported;
  }

  private isReportedOnce({ basis, claim }: Item): boolean {
    const isSaid = claim !== undefined && this.loaded.surroundings.project.config.findings['no-source-text'] !== 'off';
    return (
      isSaid &&
      basis.sources.length === 0 &&
      basis.gaps.length > 0 &&
      basis.gaps.every(({ cause }) => cause === 'no-text')
    );
  }

  private reportFindings(findings: Finding[]): ReportedFinding[] {
    const { files, surroundings } = this.loaded;
    const lines = new Map<string, LineIndex>(files.map((file) => [file.path, file.lines]));
    const reported = findings.map((finding): ReportedFinding => {
      const { id, code, severity, message, span, owner, about, signed, evidence = [], file = owner } = finding;
      if (!lines.has(file.path)) lines.set(file.path, createLineIndex(file.text));
      const fixed = kindOf(code)?.fixed === true;
      const signOff = signed && reportSignOff(signed, signableFinding(id, code, finding));
      const isAccepted = signOff?.decision === 'accept' && !signOff.lapsed;
      const quotesSecret = evidence.some(({ source }) =>
        surroundings.catalogue.definitionsOf(source).some((entry) => entry.confidential),
      );
      return {
        id,
        code,
        severity,
        blocking: fixed || (finding.blocking === true && !isAccepted),
        path: file.path,
        message,
        span,
        range: lines.get(file.path)!.rangeOf(span),
        claim: about?.id,
        evidence: placeEvidence(evidence, about?.basis.cited ?? [], surroundings),
        confidential: quotesSecret || (evidence.length > 0 && about?.basis.confidential) || undefined,
        signOff,
      };
    });
    const order = new Map([...lines.keys()].map((path, index) => [path, index]));
    return reported.sort((a, b) =>
      a.path === b.path ? a.span.start - b.span.start : order.get(a.path)! - order.get(b.path)!,
    );
  }

  private pointers(): ReportedPointer[] {
    return this.loaded.pointers.map(({ id, file, basis, claim: { text, span } }) => {
      return { id, path: file.path, cites: basis.cites, text, span, range: file.lines.rangeOf(span) };
    });
  }

  private sources(): Report['sources'] {
    const { claims, pointers, surroundings } = this.loaded;
    const byKey = new Map<string, CitedSource>();
    for (const items of [claims, pointers]) {
      for (const { basis } of items)
        for (const cited of basis.cited) if (!byKey.get(cited.key)?.resolution) byKey.set(cited.key, cited);
    }
    const known = [...byKey.values()].filter(({ entry, resolution }) => entry || resolution?.ok);
    return Object.fromEntries(known.map((cited) => [cited.key, summariseCited(cited, surroundings)]));
  }

  private summarise(findings: ReportedFinding[]): Summary {
    const summary = mergeSummaries([]);
    const { files, silence } = this.loaded;
    for (const claim of this.claims) {
      const outcome = outcomeOf(claim, this.greensNeedSignOff);
      if (outcome !== 'open') summary[outcome]++;
      if (outcome === 'pending') continue;
      summary.counts[claim.status]++;
      if (claim.blocking) summary.blockingClaims++;
    }
    for (const { draft } of silence === 'excluded' ? [] : files) {
      // The editor offers to count links even where all else is quiet.
      summary.linksNotChecked += draft?.uncheckedLinks.length ?? 0;
      if (silence) continue;
      summary.hedged += draft?.hedged.length ?? 0;
      summary.coverage.sentences += draft?.sentenceCounts.all ?? 0;
      summary.coverage.cited += draft?.sentenceCounts.cited ?? 0;
    }
    summary.claims = this.claims.length;
    summary.pointers = this.unchanging?.pointers.length ?? 0;
    summary.blockingFindings = findings.filter(({ blocking }) => blocking).length;
    summary.publishable = isPublishable(summary);
    return summary;
  }

  private failures(findings: ReportedFinding[]): RunFailure[] {
    const failures = new Map(this.judgeProblems.map((failure) => [failure.message, failure]));
    for (const { code, path, range, message } of findings) {
      if (!kindOf(code)?.fixed) continue;
      const placed = `${path}:${range.start.line + 1}:${range.start.character + 1}: ${message}`;
      failures.set(placed, { kind: 'broken-file', message: placed });
    }
    const kinds = new Set<string>();
    for (const [index, { status }] of this.claims.entries()) {
      const verdict = status === 'unchecked' ? this.verdicts[index] : undefined;
      const failure = verdict?.failure && runFailureOf(verdict);
      if (!failure || kinds.has(failure.kind)) continue;
      kinds.add(failure.kind);
      failures.set(failure.message, failure);
    }
    return [...failures.values()];
  }
}

/** A remote judge that fails on one claim leaves only that claim unchecked. These failures stop them all. */
function runFailureOf({ failure, judge, reasons }: Verdict): RunFailure | undefined {
  const message = reasons[0] ?? '';
  if (failure === 'model-missing' || failure === 'bad-key' || failure === 'over-budget')
    return { kind: failure, message };
  return failure === 'unavailable' && judge === 'local' ? { kind: 'judge', message } : undefined;
}
