import type { RankedPassage } from '../../evidence/passage';
import { contentWords } from '../../text/words';
import { DEFAULT_THRESHOLDS } from '../../verdict/verdict';
import type { JudgeAnswer, JudgedSource, JudgeRequest } from '../judge';
import { pointsOf, type Points } from './points';
import { weigh, type Readers } from './weigh';
import { fillWindow, LONG_WINDOW_WORDS, readWindow } from './windows';

// A title may say whose the "we" is, or which year. If it held more of the claim, it would be the evidence itself.
const MOST_FROM_TITLE = 0.4;
const LONGEST_TITLE = 200;

/** Each source is read alone, so that one cannot drown another out, and then all together, if none was enough. */
export async function weighSources(request: JudgeRequest, readers: Readers): Promise<JudgeAnswer> {
  const { sources } = request;
  const { accept } = DEFAULT_THRESHOLDS;
  const points = await pointsOf(request);
  const answers: JudgeAnswer[] = [];
  for (const source of sources) answers.push(await weigh(points, source.passages, readers, leadOf(source, points)));
  if (sources.length > 1 && answers.every(({ supported }) => supported < accept)) {
    answers.push(await weigh(points, interleave(sources), readers));
  }
  const backing = answers.reduce((a, b) => (b.supported > a.supported ? b : a));
  const clashing = answers.reduce((a, b) => (b.contradicted > a.contradicted ? b : a));
  const scores = { supported: backing.supported, contradicted: clashing.contradicted };
  if (backing !== clashing && scores.supported >= accept && scores.contradicted >= accept) {
    const keys = ({ spans = [] }: JudgeAnswer): string =>
      Array.from(new Set(spans.map(({ source }) => source))).join(', ');
    const doubt = `The sources disagree: ${keys(backing)} supports this, and ${keys(clashing)} conflicts with it.`;
    return { ok: true, ...scores, doubt, spans: [...(clashing.spans ?? []), ...(backing.spans ?? [])] };
  }
  return { ...(scores.contradicted > scores.supported ? clashing : backing), ...scores };
}

/** Every source's best passage, then every source's second best, and so on. */
function interleave(sources: readonly JudgedSource[]): RankedPassage[] {
  return sources
    .flatMap(({ passages }) => passages.map((passage, rank) => ({ passage, rank })))
    .sort((a, b) => a.rank - b.rank || b.passage.relevance - a.passage.relevance)
    .map(({ passage }) => passage);
}

/** The source's publisher and title, where they supply a little of the claim that its passages take for granted. */
function leadOf({ title, publisher, passages }: JudgedSource, { whole }: Points): string {
  const heading = [publisher, title].filter(Boolean).join(', ').slice(0, LONGEST_TITLE);
  const held = new Set(contentWords(readWindow(fillWindow(passages, LONG_WINDOW_WORDS))));
  const claimed = new Set(contentWords(whole.phrasings[0]));
  const inHeading = Array.from(new Set(contentWords(heading))).filter((word) => claimed.has(word));
  const helps = inHeading.some((word) => !held.has(word)) && inHeading.length <= MOST_FROM_TITLE * claimed.size;
  return helps ? `${heading}: ` : '';
}
