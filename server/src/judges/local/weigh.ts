import { similarity } from '../../evidence/embedder';
import type { Passage, RankedPassage } from '../../evidence/passage';
import { contentWords, shareHeld } from '../../text/words';
import type { JudgeAnswer } from '../judge';
import type { Calibration } from './calibration';
import { earningQuote } from './earning-quote';
import type { Point, Points } from './points';
import { BEYOND_DOUBT, logOdds, read, readStatement, type Ask, type Reading, type Readings } from './reading';
import { scoresOf, UNSURE } from './scores';
import { signalsOf, type Signals } from './signals';
import { fillWindow, LONG_WINDOW_WORDS, readWindow } from './windows';

// Below this, a second model does not change the verdict.
const HOPELESS = -6;

export interface Readers {
  ask: Ask;
  askSecond?: Ask;
  embed?: (texts: readonly string[]) => Promise<Float32Array[]>;
  calibration: Calibration;
  onSignals?: (signals: Signals) => void;
}

/** One claim against passages that are ranked best first. `lead` is read before them, and is never quoted. */
export async function weigh(
  points: Points,
  ranked: readonly RankedPassage[],
  readers: Readers,
  lead = '',
): Promise<JudgeAnswer> {
  const [nearest] = ranked;
  if (!nearest) return { ok: true, supported: 0, contradicted: 0 };
  const ask: Ask = (premise, hypothesis) => readers.ask(lead + premise, hypothesis);
  const whole = await readStatement(points.whole.phrasings, ranked, ask);
  const parts: (Readings & Point)[] = [];
  for (const part of points.parts) {
    parts.push({ ...part, ...(await readStatement(part.phrasings, rankFor(part, ranked), ask)) });
  }
  const clash = mostConflicting([whole, ...parts]);
  const [claimVector, passageVector] = (await readers.embed?.([whole.best.statement, nearest.text])) ?? [];
  const secondSupport = await secondOpinion(whole.best, readers.askSecond, lead);
  const signals = signalsOf({
    whole,
    parts,
    passages: lead + readWindow(fillWindow(ranked, LONG_WINDOW_WORDS)),
    secondSupport,
    returnedConflict: await returnedConflict(clash, readers.ask),
    likeness: claimVector && passageVector ? similarity(claimVector, passageVector) : 0,
    figuresAgree: points.figuresAgree,
  });
  readers.onSignals?.(signals);

  const seen = parts.length > 0 ? signals.weakestPart : Math.max(signals.support, secondSupport ?? -Infinity);
  const { supported, contradicted } = scoresOf(signals, seen, clash, readers.calibration);
  const answer = (spans: Passage[], reasons: string[] = []): JudgeAnswer => ({
    ok: true,
    supported,
    contradicted,
    spans: spans.map(({ source, start, end }) => ({ source, start, end })),
    reasons,
  });

  if (contradicted > Math.max(supported, UNSURE)) {
    const [quote, part] = [await earningQuote(clash, 'conflict', ranked, ask), conflictingPart(parts)];
    return answer(quote, part ? [`Check this part: “${part.words}”.`] : []);
  }
  if (supported > UNSURE) {
    const quotes: Passage[] = [];
    const earners = parts.length > 0 && whole.best.support < 0 ? parts : [whole];
    for (const { best } of earners) quotes.push(...(await earningQuote(best, 'support', ranked, ask)));
    return answer(quotes);
  }
  const failing = parts.filter(({ best }) => best.support < 0);
  if (failing.length === parts.length) return answer([]);
  return answer(
    [...failing, ...parts].flatMap(({ best }) => best.passages.slice(0, 1)),
    failing.map(({ words }) => `No support was found for this part: “${words}”.`),
  );
}

/** The passages that hold a part's own words come first. */
function rankFor({ words }: Point, ranked: readonly RankedPassage[]): RankedPassage[] {
  const wanted = contentWords(words);
  const score = ({ text, relevance }: RankedPassage): number => shareHeld(wanted, contentWords(text)) + relevance / 2;
  return ranked.toSorted((a, b) => score(b) - score(a));
}

function mostConflicting(readings: readonly Readings[]): Reading {
  return readings.flatMap(({ short, long }) => [short, long]).reduce((a, b) => (b.conflict > a.conflict ? b : a));
}

function conflictingPart(parts: readonly (Readings & Point)[]): Point | undefined {
  const [first, ...others] = parts.filter((part) => mostConflicting([part]).conflict > 0 && part.best.support < 0);
  return others.length === 0 ? first : undefined;
}

async function returnedConflict({ statement, passages, conflict }: Reading, ask: Ask): Promise<number> {
  const logits = conflict > 0 ? await ask(statement, readWindow(passages.slice(0, 1))) : undefined;
  return logits ? logOdds(logits).conflict : conflict;
}

async function secondOpinion(first: Reading, ask: Ask | undefined, lead: string): Promise<number | undefined> {
  if (!ask || first.support <= HOPELESS || first.support >= BEYOND_DOUBT) return undefined;
  return (await read(first.statement, first.passages, (premise, claim) => ask(lead + premise, claim)))?.support;
}
