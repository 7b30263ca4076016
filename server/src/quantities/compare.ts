import type { Passage } from '../evidence/passage';
import type { Source } from '../sources/source';
import { overlaps } from '../text/span';
import { checkAmount } from './checks/amount';
import type { Case, Check } from './checks/check';
import { checkDate } from './checks/date';
import { checkTrend } from './checks/trend';
import type { Comparison, FigureCheck } from './comparison';
import { deriveChanges } from './derived/changes';
import { deriveParts } from './derived/parts';
import { findQuantities } from './find';
import type { AmountFact, DateFact, TrendFact } from './reading/fact';
import { readSentence } from './reading/sentence';
import { isSettled, type CheckedFact } from './settling';
import { readStatements } from './statement';

/** Past these a text is no one claim, and pairing its figures would be slow and unsure. */
const LONGEST_CLAIM = 2000;
const MOST_CLAIMED_FIGURES = 30;
const MOST_STATED_AMOUNTS = 120;

/** Checks each figure, date and direction of a claim against the passages, which are ranked best first. */
export function compareQuantities(claimText: string, passages: Passage[], sources: Source[]): Comparison {
  const quantities = findQuantities(claimText.slice(0, LONGEST_CLAIM));
  if (quantities.length > MOST_CLAIMED_FIGURES || claimText.length > LONGEST_CLAIM) {
    const reason = 'This is too long, or has too many figures, for them to be checked. Split the sentence.';
    return silence([{ span: { start: 0, end: claimText.length }, state: 'absent', reason, evidence: [] }]);
  }
  const claim = readSentence(claimText);
  if (quantities.length + claim.trends.length === 0) return silence([]);
  const stated = readStatements(passages, sources);
  const inputs = stated.amounts.slice(0, MOST_STATED_AMOUNTS);
  const changes = deriveChanges(inputs);
  const compares = claim.trends.length > 0 && claim.words.some(({ stem }) => stem === 'than');
  const parts = deriveParts(claim.amounts.length > 0 || compares ? inputs : []);
  const statements = {
    amounts: [...inputs, ...changes.amounts, ...parts.amounts],
    trends: [...stated.trends, ...changes.trends, ...(compares ? parts.trends : [])],
    dates: stated.dates,
  };
  const context: Case = { text: claimText, claim, statements, sources };

  const counted = withoutDoubtfulConflicts(claim.amounts.map((fact) => ({ fact, check: checkAmount(fact, context) })));
  const directed = claim.trends.map((fact) => {
    const anchor = counted.find((amount) => amount.fact.trend === fact.figure)?.check.statedTrend;
    return { fact, check: checkTrend(fact, anchor, context) };
  });
  const measured = [...counted, ...directed];
  const dated = claim.dates.flatMap((fact) => checkDateAmong(fact, measured, context));
  const checked = [...measured, ...dated].sort((a, b) => a.check.span.start - b.check.span.start);
  const checks = checked.map(({ check }) => check);
  const isAgreed = checks.length > 0 && checks.every(({ state }) => state === 'agrees');
  const restatements = checks.flatMap(({ restatement }) => restatement ?? []);
  return {
    outcome: checks.some(({ state }) => state === 'conflicts') ? 'conflict' : isAgreed ? 'agree' : 'silent',
    figures: checks.map(
      ({ proof: _proof, restatement: _restatement, statedTrend: _statedTrend, ...figure }): FigureCheck => figure,
    ),
    settled: isAgreed && isSettled(checked, context),
    restatements: restatements.filter(
      (edit, index) => !restatements.slice(0, index).some(({ span }) => overlaps(span, edit.span)),
    ),
  };
}

function silence(figures: FigureCheck[]): Comparison {
  return { outcome: 'silent', figures, settled: false, restatements: [] };
}

/** "30-day mortality was 5%" against "90-day mortality was 9%" is another fact, not a wrong number of days. */
function withoutDoubtfulConflicts(checked: { fact: AmountFact; check: Check }[]): { fact: AmountFact; check: Check }[] {
  return checked.map(({ fact, check }) => {
    const others = checked.filter((other) => other.fact !== fact && other.fact.clause === fact.clause);
    if (!fact.isQualifier || check.state !== 'conflicts' || others.every((other) => other.check.state === 'agrees'))
      return { fact, check };
    return { fact, check: { span: check.span, state: 'absent', reason: check.reason, evidence: check.evidence } };
  });
}

/** The date of a figure is checked with that figure. Any other is that of an event, and is checked by itself. */
function checkDateAmong(
  fact: DateFact,
  measured: { fact: AmountFact | TrendFact; check: Check }[],
  context: Case,
): CheckedFact[] {
  const { span, period } = fact.figure;
  const names = (other: typeof period | undefined): boolean =>
    other !== undefined &&
    (period.year === undefined
      ? other.month === period.month
      : other.year === period.year || other.endYear === period.year);
  const dated = measured.filter((other) => names(other.fact.time) || names(other.fact.since));
  const proven = dated.find(({ check }) => check.proof);
  if (proven)
    return [
      {
        fact: proven.fact,
        check: { span, state: 'agrees', evidence: proven.check.evidence, proof: proven.check.proof },
      },
    ];
  const check = checkDate(fact, context);
  const isRelative = period.year === undefined && period.month === undefined;
  return isRelative && dated.length > 0
    ? []
    : [{ fact, check: dated.length > 0 ? { ...check, proof: undefined } : check }];
}
