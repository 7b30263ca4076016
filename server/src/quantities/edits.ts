import { sliceSpan, type Replacement } from '../text/span';
import { inOneUnit } from './agreement';
import { matchAt, matchBefore } from './grammar/scan';
import { PERCENT, POINTS, RATIO } from './grammar/units';
import type { AmountFact } from './reading/fact';
import type { StatedAmount } from './statement';
import { hasNumeral, inCaseOf, inLowerCase, showNumber, writeLike } from './wording';

const MULTIPLE_STEMS: [times: number, stem: string][] = [
  [0.5, 'halv'],
  [2, 'doubl'],
  [3, 'tripl'],
  [4, 'quadrupl'],
];

/** Puts the source's figure in the place of the claim's, in the draft's own style. */
export function correctAmount(text: string, claim: AmountFact, stated: StatedAmount): Replacement {
  const { figure } = claim;
  const [ours = figure, theirs] = inOneUnit(figure, stated.measure) ?? [];
  if (figure.form === 'multiple' && stated.measure.bound === 'exact')
    return correctMultiple(text, claim, stated.measure.value);
  const isRestyled =
    theirs &&
    hasNumeral(figure) &&
    (!stated.fact || hasNumeral(stated.fact.figure)) &&
    stated.measure.bound === 'exact';
  const isConverted = stated.measure.unit.factor !== ours.unit.factor && !stated.measure.alternative;
  if (isRestyled && (!isConverted || !stated.fact)) {
    return inPlace(
      text,
      claim,
      writeLike(stated.derivation ? asPreciseAs(theirs.value, ours.step) : theirs.value, text, figure),
    );
  }
  if (stated.fact) return inPlace(text, claim, inSentence(stated.shown.replace(' (%)', '%')));
  const { value, unit } = stated.measure;
  const name =
    unit.dimension === PERCENT.dimension
      ? '%'
      : unit.dimension === POINTS.dimension
        ? isChinese(text)
          ? '个百分点'
          : ' percentage points'
        : '';
  return inPlace(
    text,
    claim,
    `${showNumber(unit.dimension === PERCENT.dimension ? asPreciseAs(value, 1) : value)}${name}`,
  );
}

/** Turns "rose by 4.1 million" into "rose to 4.1 million", or the other way round. */
export function correctLink(text: string, claim: AmountFact): Replacement {
  const word = isChinese(text) ? (claim.role === 'change' ? '到' : '了') : claim.role === 'change' ? 'to' : 'by';
  if (claim.link) return { span: claim.link, text: word };
  const { span } = claim.figure;
  const particle = text.charAt(span.start - 1) === '了' ? 1 : 0;
  return {
    span: { start: span.start - particle, end: span.end },
    text: `${word}${isChinese(text) ? '' : ' '}${sliceSpan(text, span)}`,
  };
}

/** Says an agreeing figure as the source does, where that leaves a sentence. */
export function restateAmount(text: string, claim: AmountFact, stated: StatedAmount): Replacement | undefined {
  const { span, form } = claim.figure;
  if (stated.fact) {
    const fitsPlace =
      form !== 'multiple' &&
      stated.measure.unit.dimension !== RATIO.dimension &&
      stated.fact.figure.header === undefined;
    return fitsPlace && sliceSpan(text, span) !== stated.shown
      ? inPlace(text, claim, inSentence(stated.shown))
      : undefined;
  }
  const words = stated.derivation?.sourceWords;
  if (!words || isChinese(text)) return undefined;
  if (stated.derivation?.kind === 'share') {
    const of = matchAt(/ of(?: the| all)?/y, text, span.end)?.[0].length ?? 0;
    return { span: { start: span.start, end: span.end + of }, text: words };
  }
  const namesEnd = matchAt(/,? (?:to|from|on|than|compared|over the previous) /y, text, span.end);
  if (form === 'multiple') {
    const verb = verbFor(text, claim, stated.measure.value);
    return sliceSpan(text, span).endsWith('ed') ? { span, text: namesEnd ? verb : `${verb} ${words}` } : undefined;
  }
  const followsVerb = claim.trend && claim.trend.span.end < span.start && !matchBefore(/of $/, text, span.start);
  return followsVerb && !namesEnd
    ? { span: { start: claim.link?.start ?? span.start, end: span.end }, text: words }
    : undefined;
}

function correctMultiple(text: string, claim: AmountFact, ratio: number): Replacement {
  const { span } = claim.figure;
  const percent = `${showNumber(asPreciseAs(Math.abs(ratio - 1) * 100, 1))}%`;
  if (isChinese(text)) return { span, text: `${ratio > 1 ? '增长' : '下降'}了${percent}` };
  const written = sliceSpan(text, claim.figure.core);
  if (written.startsWith('in half')) return { span, text: `by ${percent}` };
  if (!/(?:ed|ing|es)$/i.test(written) && !matchBefore(/\b(?:to|will|would|could|may) $/, text, span.start)) {
    return { span, text: `${showNumber(asPreciseAs(ratio, 0.1))} times` };
  }
  const [, stem] = MULTIPLE_STEMS.find(([times]) => Math.abs(ratio / times - 1) < 0.03) ?? [];
  const ending = /e[ds]?$|ing$/i.exec(written)?.[0];
  return { span, text: stem && ending ? stem + ending : `${verbFor(text, claim, ratio)} by ${percent}` };
}

/** "Rose" or "fell", in the tense of the "doubled" that it replaces, and "increased" if that has an object. */
function verbFor(text: string, { figure }: AmountFact, ratio: number): string {
  const written = sliceSpan(text, figure.core);
  const isParticiple = matchBefore(/\b(?:has|have|had|been|was|were) (?:\w+ly )?$/, text, figure.span.start);
  const slot = /ing$/i.test(written) ? 0 : /es$/i.test(written) ? 1 : !/ed$/i.test(written) ? 2 : isParticiple ? 3 : 4;
  const hasObject =
    matchAt(/ (?:the|its|their|his|her) /y, text, figure.span.end) ??
    matchBefore(/\b(?:was|were|been|be) $/, text, figure.span.start);
  const forms = hasObject
    ? ['ing', 'es', 'e', 'ed', 'ed'].map((ending) => (ratio > 1 ? 'increas' : 'reduc') + ending)
    : ratio > 1
      ? ['rising', 'rises', 'rise', 'risen', 'rose']
      : ['falling', 'falls', 'fall', 'fallen', 'fell'];
  return forms[slot] ?? '';
}

/** Mends the words on either side: "most riders" needs an "of", "topped 5%" its verb, and "a 5% rise" may need "an". */
function inPlace(text: string, { figure }: AmountFact, theirs: string): Replacement {
  const written = sliceSpan(text, figure.span);
  const replacement = written.startsWith('from') ? theirs : theirs.replace(/^from (.+) to /, 'between $1 and ');
  const keepsVerb = !verbOf(replacement) && figure.span.start > 0 && text.charAt(figure.span.end) !== '的';
  const takesOf =
    /%$|cent$|half$|(?:third|quarter|fifth|tenth|sixth|dozen|hundred|thousand|illion)s$|\ba (?:third|quarter|\w+th|\w*[ ]?m(?:aj|in)ority)$/i.test(
      replacement,
    );
  const of = matchAt(/ of(?! (?:the|its|their|th[eo]se|all|them)\b)/y, text, figure.span.end)?.[0].length ?? 0;
  const tookOf = figure.form === 'vague' || figure.form === 'fraction' || figure.unit.dimension === PERCENT.dimension;
  const leadsNoun =
    /\b(?:most|half|all|every)$|\w[ ](?:in|out of|of) .*\w$/i.test(written) &&
    matchAt(/ (?!(?:of|in|to|since|is|are|was|were|had|have|said|\w+ed(?! \w+s\b))\b)[a-z]/y, text, figure.span.end);
  const words = (keepsVerb ? verbOf(written) : '') + replacement + (takesOf && leadsNoun && tookOf ? ' of' : '');
  const span = { start: figure.span.start, end: figure.span.end + (tookOf && !takesOf ? of : 0) };
  const article = matchBefore(/\b(an?) $/i, text, span.start);
  const needed = /^(?:8|1[18](?!\d)|[aei])/i.test(words) ? 'an' : 'a';
  if (article && article[1]?.toLowerCase() !== needed) {
    return {
      span: { start: span.start - article[0].length, end: span.end },
      text: `${inCaseOf(`${article[1]} `, needed)} ${words}`,
    };
  }
  return { span, text: span.start === 0 ? inCaseOf('A ', words) : inCaseOf(written, words) };
}

/** Where a limit is also the sentence's verb, a plain figure needs another. */
function verbOf(written: string): string {
  if (/^(?:超过|突破|高于|多于|大于|不到|不足|低于|少于|小于|接近)/.test(written)) return '达';
  const ending = /^(?:exceed|surpass|topp?)(ed|ing|e?s|) /i.exec(written)?.[1];
  return ending === undefined ? '' : `reach${ending === 's' ? 'es' : ending} `;
}

function inSentence(words: string): string {
  return inLowerCase(words.replace(/^(?:exceed|surpass|topp?)(?:ed|ing|e?s)? /i, 'more than '));
}

/** A computed value, to the claim's precision, but never to fewer than two figures. */
function asPreciseAs(value: number, step: number): number {
  const place = Math.min(step, 10 ** (Math.floor(Math.log10(Math.abs(value) || 1)) - 1));
  return Number((Math.round(value / place) * place).toPrecision(12));
}

function isChinese(text: string): boolean {
  return /\p{Script=Han}/u.test(text);
}
