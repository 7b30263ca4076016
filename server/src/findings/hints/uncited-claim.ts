import type { Sentence } from '../../draft/draft';
import { findVerbs } from '../../draft/verbs';
import { findQuantities } from '../../quantities/find';
import type { DateMention } from '../../quantities/quantity';
import { findQuotations } from '../../quotations/find';
import { anyOf } from '../../text/any-of';
import { sliceSpan } from '../../text/span';
import { countWords } from '../../text/words';
import { isFigure } from './figures';
import type { Hint, HintKind } from './hint';
import { narrationOf } from './wording';

export const uncitedClaim: HintKind = {
  code: 'uncited-claim',
  description: 'A sentence has a figure, a date, a price, a version or a direct quote, and no citation.',
  onByDefault: true,
};

const FEWEST_WORDS = 5;
const MOST_CHARACTERS = 1000;
const FULL_STOP = /[.。][\s"'”’)」]{0,3}$|[!?！？]["”’」]$/;

/** The writer's own doings and views need no source. Roman numerals and "US" are not the first person. */
const FIRST_PERSON =
  /(?<!\b[A-Z][a-z]+ )\bI\b(?![-.])|\b([Ww]e|[Oo]ur|[Mm]y|me|us|[Yy]ou|[Yy]our)\b|我们|笔者|本文|本研究/;
const OPINION_OR_PLAN = anyOf(
  "\\b(should|ought to|must|would|could|might|will|shall|won['’]t|going to|arguably|probably|perhaps|maybe|hopefully|deserves?)\\b|['’]ll\\b",
  '\\b(plans?|planning|aims?|hopes?|intends?|wants?|proposes?|needs?|(is|are) (due|set|scheduled|planned|expected|slated)) (to|for)\\b',
  '\\b(the|its|their) (plan|goal|aim|target|hope|deadline) is\\b',
  '\\b(is|are|seems?|feels?) (far |much |simply |just )?(too \\w+|absurd|outrageous|ridiculous|a (bargain|disgrace|scandal|mistake|shame|waste))',
  '^(if|suppose|imagine|assume|assuming|say|consider|let|for example, (if|suppose))\\b',
  '应该|计划|打算|将于|将在|希望|如果|假设',
);
const INSTRUCTION =
  /^((then|next|first|finally|now),? )?(please|see|note|click|call|visit|contact|read|use|add|set|run|install|open|enter|choose|select|check|try|take|make|wait|allow|bake|mix|follow|download|upgrade|send|write|keep|remember|join|get|do not|don't|todo)\b(?! (of|has|have|is|are|was|were|\w+ed|rose|fell|grew)\b)/i;
const ABOUT_THE_DRAFT = anyOf(
  '\\b(fig(ure)?s?|tables?|appendix|eq(uation)?)\\.? ?S?\\d',
  '\\b(this|the present|the current) (study|paper|article|report|post|piece|story|chapter|section|analysis|work|review|guide|page|document|draft)\\b',
  '^((last |first )?(updated|published|posted|modified|revised|edited|accessed|retrieved|received|accepted|filed)|copyright|©|photo|image|source|correction|by [^ ]+ [^ ]+ ?[,|·])',
  '\\b(seen|shown|pictured) (here|above|below)\\b|\\((pictured|above|below|left|right)\\)',
  '\\ball rights reserved\\b|\\bp ?[<=>≤] ?0?\\.\\d',
);
/** A citation in a style that the draft does not resolve, or a line of a reference list. */
const CITES_IN_PROSE =
  /\bet al\b|\([^()]{0,60}\p{L}\.?,? (19|20)\d\d[a-z]?[);,:]|\((19|20)\d\d[a-z]?\)|\bdoi\b|https?:|\bpp?\. ?\d|\[\d/u;
const VERSION = /\b(?:[Vv]ersion |v)\d+(?:\.\d+)*\b|\b\p{Lu}[\p{L}.+#]* \d+\.\d+\.\d+\b/u;

/** It looks at the sentence alone. */
export function hintIfUncited(sentence: Omit<Sentence, 'sectionStart'>): Hint | undefined {
  const { text, block } = sentence;
  if (sentence.cited || sentence.linked || sentence.hedged || sentence.ignored || sentence.computed) return undefined;
  if (block === 'heading' || block === 'cell' || text.length > MOST_CHARACTERS) return undefined;
  if (
    !FULL_STOP.test(text) ||
    /^[a-z]+ |^[,;]/.test(text) ||
    countWords(text) < FEWEST_WORDS ||
    CITES_IN_PROSE.test(text)
  )
    return undefined;
  const what = checkableIn(text);
  if (!what) return undefined;
  const mend = sentence.beforeClosingMarker
    ? 'The marker at the end of the paragraph covers only its own sentence. Repeat it here if it is meant for this one too.'
    : 'Cite its source.';
  return {
    code: uncitedClaim.code,
    message: `This sentence has ${what} and no citation. ${mend}`,
    evidence: [],
  };
}

function checkableIn(text: string): string | undefined {
  const narration = narrationOf(text);
  if (FIRST_PERSON.test(narration) || ABOUT_THE_DRAFT.test(narration) || INSTRUCTION.test(text)) return undefined;
  if (/["“‘'「«]/.test(text) && findQuotations(text).length > 0) return 'a direct quote';
  if (OPINION_OR_PLAN.test(narration) || /\bmay\b/.test(narration)) return undefined;

  const version = VERSION.exec(narration)?.[0];
  if (version) return `a version (${version})`;
  const quantities = findQuantities(narration);
  const figure = quantities.find((found) => found.kind === 'amount' && isFigure(found, narration));
  // A score, 5-2, is shown whole.
  if (figure)
    return `a figure (${sliceSpan(narration, figure.span)}${/^[-–]\d+/.exec(narration.slice(figure.span.end))?.[0] ?? ''})`;
  // A caption gives a date, and has no verb.
  if (!/\p{Script=Han}/u.test(text) && findVerbs(narration).length === 0) return undefined;
  const date = quantities.find((found) => found.kind === 'date' && isDate(found));
  return date && `a date (${sliceSpan(narration, date.span)})`;
}

// "Last year" or "the 1990s" sets a scene. A day or a year can be wrong.
function isDate({ period }: DateMention): boolean {
  return period.day !== undefined || (period.year !== undefined && period.endYear === undefined);
}
