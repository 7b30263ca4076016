import { anyOf } from '../../text/any-of';
import { sliceSpan } from '../../text/span';
import { backingOf, sentencesIn, shareOfWords, titleOf, type Backing } from './backing';
import { figuresIn, repeatsFigure } from './figures';
import type { CheckedClaim } from './hint';
import { ATTRIBUTED, isHedged } from './wording';

/** A question about a claim, given the sentences that it rests on, the closest first. */
type Probe = (claim: string, closest: Backing, backing: Backing[]) => string | undefined;

const MOST_QUESTIONS = 3;
const QUOTED_CHARACTERS = 160;

const CAUSES = /\b(caus(es?|ed|ing)|leads? to|led to|results? in|resulted in|prevents?|protects?|because of)\b/i;
const GOES_WITH =
  /\b(associated with|correlat(ed?|es|ion) (with|between)|linked (to|with)|association (between|with))\b/i;
const LABORATORY =
  /\bin (?:\w+ )?(mice|rats|zebrafish|monkeys|primates|vitro|animals|animal models|cell cultures?|simulations?)\b/i;
const NAMES_ITS_SCOPE =
  /\b(mice|mouse|murine|rats?|rodents?|zebrafish|monkeys?|primates?|vitro|animals?|cells?|models?|simulat\w+|lab\w*)\b/i;
const SURVEYED = /\b(respondents|(those|people|\w+s) (surveyed|polled|questioned|who (responded|replied|answered)))\b/i;
const NAMES_A_SURVEY = /\b(survey\w*|poll\w*|respond\w+|asked|questioned|questionnaire|sample|study)\b/i;
const THE_ONE = /\bthe (\w{2,}est|first|most \w+|best|worst)\b/i;
const ONE_OF = /\b(one of the|among the) (\w+est|first|few|most \w+|best|worst)\b/i;
const ALLEGES = /\b(alleg(?:es|ed (?:that|to)|edly)|claim(?:s|ed) (?:that|to)|reportedly|rumou?red|unconfirmed)\b/i;
const PROVISIONAL =
  /\b(preliminary|provisional|interim|unaudited) (data|figures?|results?|findings|count|estimates?|analysis)\b/i;
const TURNS = anyOf('^(however|but|yet|nevertheless|that said)\\b');

/** The most telling first. Each names the words that raise it, so that an editor can answer in a minute. */
const PROBES: Probe[] = [
  (claim, { evidence }, backing) => {
    const [cause, link] = [CAUSES.exec(claim), GOES_WITH.exec(evidence.quote)];
    if (!cause || !link || GOES_WITH.test(claim) || isHedged(claim) || anySays(backing, CAUSES)) return undefined;
    return `The draft says “${cause[0]}”, and the passage “${link[0]}”. Does the source show a cause?`;
  },
  (claim, { evidence }) => {
    const claimed = figuresIn(claim).filter(({ bound }) => bound === 'exact');
    const limit = figuresIn(evidence.quote).find(
      (given) => given.bound === 'at-most' && claimed.some((figure) => repeatsFigure(figure, given)),
    );
    return (
      limit &&
      `The passage says “${sliceSpan(evidence.quote, limit.span)}”. Does the draft give an upper limit as the figure itself?`
    );
  },
  (claim, { evidence }) => {
    const scope = LABORATORY.exec(evidence.quote);
    if (!scope || NAMES_ITS_SCOPE.test(claim) || /\b(humans?|patients|people|in vivo)\b/i.test(evidence.quote))
      return undefined;
    return `The passage reports this “${scope[0]}”. Will the reader know that?`;
  },
  (claim, { evidence }) => {
    const allegation = ALLEGES.exec(evidence.quote);
    if (!allegation || ATTRIBUTED.test(claim) || isHedged(claim)) return undefined;
    return `The passage says “${allegation[0]}”, and the draft states it as a fact. Is it established?`;
  },
  (claim, { evidence }) => {
    const [sweep, oneOf] = [THE_ONE.exec(claim), ONE_OF.exec(evidence.quote)];
    if (!sweep || sweep[1] !== oneOf?.[2] || !oneOf || ONE_OF.test(claim)) return undefined;
    return `The draft says “${sweep[0]}”, and the passage “${oneOf[0]}”. Is it the one, or one of several?`;
  },
  (claim, { evidence }) => {
    const sample = SURVEYED.exec(evidence.quote);
    if (!sample || NAMES_A_SURVEY.test(claim)) return undefined;
    return `The passage speaks of “${sample[0]}”. Do they stand for everyone whom the draft names?`;
  },
  (claim, { evidence }) => {
    const caveat = PROVISIONAL.exec(evidence.quote);
    if (!caveat || /\b(preliminary|provisional|interim|unaudited|early)\b/i.test(claim)) return undefined;
    return `The passage rests on “${caveat[0]}”. Has anything final come out since?`;
  },
  (claim, { source, evidence }, backing) => {
    const [next] = sentencesIn(source, { start: evidence.end, end: evidence.end + 600 });
    if (!next || !TURNS.test(next.quote) || backing.some((used) => used.evidence.start === next.start))
      return undefined;
    if (shareOfWords(claim, next.quote) < 0.25) return undefined;
    return `The source goes on: “${shorten(next.quote)}” Does that change what the draft says?`;
  },
  (claim, { source }) => {
    if (!source.abstractOnly || figuresIn(claim).length === 0) return undefined;
    return `Only the abstract of ${titleOf(source)} was read. Does the paper qualify this figure?`;
  },
];

/** At most three questions, no two of a kind, about the greens whose evidence says less than they do. Often none. */
export function secondLook(claims: readonly (CheckedClaim & { id: string })[]): { claim: string; question: string }[] {
  const greens = claims
    .filter(({ verdict }) => verdict.status === 'supported')
    .toSorted((a, b) => (a.verdict.supported ?? 1) - (b.verdict.supported ?? 1))
    .map((claim) => ({ ...claim, backing: backingOf(claim) }));
  const questions: { claim: string; question: string }[] = [];
  for (const probe of PROBES) {
    for (const { id, text, backing } of greens) {
      const question = backing[0] && !questions.some(({ claim }) => claim === id) && probe(text, backing[0], backing);
      if (!question) continue;
      questions.push({ claim: id, question });
      break;
    }
  }
  return questions.slice(0, MOST_QUESTIONS);
}

function anySays(backing: Backing[], pattern: RegExp): boolean {
  return backing.some(({ evidence }) => pattern.test(evidence.quote));
}

function shorten(quote: string): string {
  const line = quote.replace(/\s+/g, ' ');
  return line.length <= QUOTED_CHARACTERS ? line : `${line.slice(0, QUOTED_CHARACTERS).replace(/ \S*$/, '')}…`;
}
