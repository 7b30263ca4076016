import type { SourceSpan } from '../judges/judge';
import { readAttribution } from '../text/attribution';
import { isEnglish } from '../text/language';
import { sliceSpan } from '../text/span';
import { overstatement } from './certainty';
import type { Case } from './decide';
import { quoteSpans } from './evidence';
import { isNamedIn, namesIn, type Name } from './names';
import { otherSpeaker } from './speaker';
import type { Status } from './verdict';

/** Something that code can see and a judge may miss. It sends a claim with one of these statuses to an editor. */
export interface Objection {
  against: Status[];
  reason: string;
  spans?: SourceSpan[];
  sourceHedge?: string;
}

/** `support` is what the ruling rests on so far. */
export async function objectionsTo(found: Case, support: SourceSpan[]): Promise<Objection[]> {
  const english =
    isEnglish(found.statement) && found.sources.every(({ passages }) => isEnglish(passages[0]?.text ?? ''));
  const names = english ? await namesIn(found.statement) : [];
  return [
    ...figuresNotHeld(found),
    ...quotesNotHeld(found),
    ...namesNotHeld(found, names),
    ...(await wrongSpeaker(found, names, support)),
    ...tooCertain(found, support),
  ];
}

function figuresNotHeld({ arithmetic, statement }: Case): Objection[] {
  return arithmetic.figures
    .filter(({ state, borderline }) => state === 'absent' || borderline)
    .map(({ reason, span, evidence, borderline }) => ({
      against: borderline ? ['supported', 'contradicted'] : ['supported'],
      reason: reason ?? `The source does not give "${sliceSpan(statement, span)}".`,
      spans: evidence,
    }));
}

function quotesNotHeld({ quotations, claim }: Case): Objection[] {
  return quotations.flatMap((quotation): Objection[] => {
    if (quotation.state === 'verbatim') return [];
    const words = sliceSpan(claim.text, quotation.span);
    if (quotation.state === 'absent')
      return [{ against: ['supported'], reason: `The words "${words}" are not in the source.` }];
    return [
      { against: ['supported'], reason: 'The quoted words differ from the source.', spans: [quotation.evidence] },
    ];
  });
}

function namesNotHeld({ sources, indexOf }: Case, names: Name[]): Objection[] {
  const missing = names.filter((name) => !sources.some((source) => isNamedIn(name, source, indexOf(source))));
  if (missing.length === 0) return [];
  const listed = Array.from(new Set(missing.map(({ text }) => text))).join(', ');
  return [{ against: ['supported'], reason: `The source does not name ${listed}.` }];
}

async function wrongSpeaker(found: Case, names: Name[], [passage]: SourceSpan[]): Promise<Objection[]> {
  const attribution = readAttribution(found.statement);
  const speakers = attribution?.isTheWork ? [] : names.filter(({ text }) => attribution?.who.includes(text));
  const said = found.quotations.find((quotation) => quotation.state === 'verbatim')?.evidence ?? passage;
  const source = found.sources.find(({ key }) => key === said?.source);
  if (!said || !source || speakers.length === 0) return [];
  const others = await Promise.all(
    speakers.map((speaker) => otherSpeaker(speaker, said, source, found.indexOf(source))),
  );
  if (!others.every(Boolean)) return [];
  return [{ against: ['supported'], reason: `The source gives this to ${others[0]}, not to ${speakers[0]?.text}.` }];
}

function tooCertain({ statement, sources }: Case, support: SourceSpan[]): Objection[] {
  const passages = quoteSpans(support, sources).map(({ quote }) => quote.replace(/\s+/g, ' '));
  const found = overstatement(statement, passages);
  return found ? [{ against: ['supported'], ...found }] : [];
}
