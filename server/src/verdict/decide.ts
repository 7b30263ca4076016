import type { Assertion } from '../draft/claim';
import type { SentenceIndex } from '../evidence/sentence-index';
import type { JudgeAnswer, JudgedSource, JudgeFailure, SourceSpan } from '../judges/judge';
import type { Comparison, FigureCheck } from '../quantities/comparison';
import type { Quotation } from '../quotations/quotation';
import type { Source } from '../sources/source';
import { onOwnText } from './arithmetic';
import { quoteSpans } from './evidence';
import { objectionsTo, type Objection } from './objections';
import { statusOf } from './truth-table';
import type { Status, Thresholds, Verdict } from './verdict';

const NEAREST_PASSAGES = 2;

const PLAIN_REASONS: Record<Exclude<Status, 'unchecked'>, string> = {
  supported: 'The quoted passage bears this out.',
  contradicted: 'A passage on the same subject conflicts with this.',
  unsupported: 'No supporting passage found.',
  escalate: 'The judge could not settle this, so it needs an editor.',
};

/** All that was found out about one claim. */
export interface Case {
  claim: Assertion;
  /** The claim as it stands alone. `arithmetic` indexes this, and `quotations` the claim's own text. */
  statement: string;
  sources: JudgedSource[];
  arithmetic: Comparison;
  quotations: Quotation[];
  judge: string;
  answer: JudgeAnswer | JudgeFailure;
  thresholds: Thresholds;
  indexOf: (source: Source) => SentenceIndex;
}

interface Ruling {
  status: Status;
  reasons: string[];
  spans: SourceSpan[];
  cause?: string;
  sourceHedge?: string;
}

/** Arithmetic first, then the truth table, and last whatever stands against a green. */
export async function decide(found: Case): Promise<Verdict> {
  const { claim, statement, sources, arithmetic, answer, quotations } = found;
  const { spans, ...ruling } = onAbstracts(await withObjections(firstRuling(found), found), sources);
  const corrections = figuresThat('conflicts', arithmetic).flatMap(({ correction }) =>
    correction ? [correction] : [],
  );
  return {
    ...ruling,
    supported: answer.ok ? answer.supported : null,
    contradicted: answer.ok ? answer.contradicted : null,
    judge: answer.ok || ruling.status === 'unchecked' ? found.judge : 'arithmetic',
    reasons: Array.from(new Set(ruling.reasons)),
    evidence: quoteSpans(spans, sources),
    corrections: ruling.status === 'contradicted' ? onOwnText(corrections, statement, claim.text) : [],
    misquotes: quotations.flatMap((quotation) =>
      quotation.state === 'misquoted'
        ? quoteSpans([quotation.evidence], sources).map((evidence) => ({
            span: quotation.span,
            text: quotation.sourceWords,
            evidence,
          }))
        : [],
    ),
    ...(answer.ok
      ? answer.usage && { usage: answer.usage }
      : ruling.status === 'unchecked' && { failure: answer.kind }),
  };
}

function firstRuling({ answer, arithmetic, sources, thresholds }: Case): Ruling {
  const bySums = (status: Status, state: FigureCheck['state']): Ruling => ({
    status,
    reasons: figuresThat(state, arithmetic).flatMap(({ reason }) => reason ?? []),
    spans: figuresThat(state, arithmetic).flatMap(({ evidence }) => evidence),
  });
  // A judge that failed must never look clean. One that cannot read the language has not failed.
  if (!answer.ok && answer.kind !== 'unknown-language') return unchecked(answer);
  if (arithmetic.outcome === 'conflict') return bySums('contradicted', 'conflicts');
  const agreed = bySums('supported', 'agrees');
  if (!answer.ok) return arithmetic.settled ? agreed : unchecked(answer);

  const status = statusOf(answer, thresholds) as keyof typeof PLAIN_REASONS;
  const spans = answer.spans?.length ? answer.spans : nearestPassages(sources, status);
  const said = answer.reasons ?? [];
  if (answer.doubt) return { status: 'escalate', reasons: [answer.doubt, ...said], spans };
  if (arithmetic.settled && status === 'contradicted') {
    const reasons = ['The figures agree, but the judge sees a conflict elsewhere.', ...agreed.reasons, ...said];
    return { status: 'escalate', reasons, spans: [...agreed.spans, ...spans] };
  }
  if (arithmetic.settled) return agreed.reasons.length > 0 ? agreed : { ...agreed, reasons: [PLAIN_REASONS.supported] };
  if (status !== 'supported') return { status, reasons: [PLAIN_REASONS[status], ...said], spans };
  if (spans.length === 0)
    return { status: 'escalate', reasons: ['The judge saw support, but there is no passage to show for it.'], spans };
  return { status, reasons: [PLAIN_REASONS.supported, ...agreed.reasons, ...said], spans: [...spans, ...agreed.spans] };
}

/** An objection takes away a green. Short of one, it still tells the writer what to look at. */
async function withObjections(ruling: Ruling, found: Case): Promise<Ruling> {
  if (ruling.status === 'unchecked' || found.arithmetic.outcome === 'conflict') return ruling;
  const objections = await objectionsTo(found, ruling.spans);
  const overturns = ({ against }: Objection): boolean => against.includes(ruling.status);
  const shown = ruling.status === 'contradicted' ? objections.filter(overturns) : objections;
  const reasons = shown.map(({ reason }) => reason);
  const overturned = objections.some(overturns);
  return {
    status: overturned ? 'escalate' : ruling.status,
    reasons: overturned ? reasons : [...ruling.reasons, ...reasons],
    spans: [...shown.flatMap(({ spans = [] }) => spans), ...ruling.spans],
    ...objections.map(({ sourceHedge }) => sourceHedge && { sourceHedge }).find(Boolean),
  };
}

function onAbstracts(ruling: Ruling, sources: Source[]): Ruling {
  const keys = sources.flatMap(({ key, abstractOnly }) => (abstractOnly ? [key] : [])).join(', ');
  if (keys === '' || ruling.status === 'unchecked') return ruling;
  if (ruling.status !== 'unsupported') {
    return { ...ruling, reasons: [...ruling.reasons, `Only the abstract of ${keys} was read.`] };
  }
  const reasons = [`Only the abstract of ${keys} is at hand, and it does not say this. Attach the full text.`];
  return { ...ruling, status: 'unchecked', cause: 'abstract-only', reasons };
}

function unchecked({ kind, message }: JudgeFailure): Ruling {
  return { status: 'unchecked', cause: kind, reasons: [message], spans: [] };
}

function nearestPassages(sources: JudgedSource[], status: Status): SourceSpan[] {
  // Each source's first passage leads, so that its own order, which puts cited pages first, is kept.
  const [best] = sources.toSorted((a, b) => (b.passages[0]?.relevance ?? 0) - (a.passages[0]?.relevance ?? 0));
  const [first, ...rest] = best?.passages.slice(0, NEAREST_PASSAGES) ?? [];
  if (!first) return [];
  const settled = status === 'supported' || status === 'contradicted';
  return [first, ...rest.filter(({ relevance }) => !settled || relevance > 0.8 * first.relevance)];
}

function figuresThat(state: FigureCheck['state'], { figures }: Comparison): FigureCheck[] {
  return figures.filter((figure) => figure.state === state);
}
