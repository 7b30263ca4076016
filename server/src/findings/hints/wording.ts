import { anyOf } from '../../text/any-of';

/** The sentence gives what it says as somebody's word. */
export const ATTRIBUTED = anyOf(
  '\\b(said|says?|saying|told|tells?|wrote|writes|stated|states that|claim(s|ed|ing)?|alleg\\w+|argue[sd]?|insist(s|ed)|maintains|assert(s|ed)|announce[sd]|reported(ly)?|reports that|believe[sd]?|boast(s|ed)|touts?|touted)\\b',
  '\\b(according to|describe[sd]|calls|called (it|itself)|bill(s|ed) (it|as)|by (its|their|his|her) own|self-\\w+ed)\\b',
  '表示|声称|据.{0,12}(称|报道|统计|介绍)|指出|认为',
);

/** The writer's own words, with an ellipsis for whatever stands in quotation marks. */
export function narrationOf(text: string): string {
  return text.replace(/["“][^"“”]*(["”]|$)/g, '…');
}

/** The sentence says that it is not sure. "May" the month is told apart by its capital. */
export function isHedged(text: string): boolean {
  return /\bmay\b/.test(text) || HEDGE.test(text);
}

const HEDGE = anyOf(
  '\\b(might|could|would|perhaps|possibl[ey]|probabl[ey]|(un)?likely|apparently|appears?|appeared to|seem(s|ed)?|suggest\\w*|thought to|potential(ly)?)\\b',
  '可能|或许|似乎',
);

const ABOUT_NOW = anyOf(
  '\\b(currently|at present|presently|at the moment|nowadays|these days|as of (now|today)|right now)\\b|(?<!\\bup )\\bto date(?=[,.]| (is|are|has|have)\\b)',
  // "What is now Berlin" names a place, and "has now closed" tells of an event. Neither goes out of date.
  '(?<!\\b(what|that|which) )\\b(is|are|can|remains?) (now|still|today)\\b',
  '(?<!\\b(before|until|so|by|from) )\\b(now|still|today) (has|have|(?!as\\b|this\\b|his\\b|was\\b)[a-z]+[^\\Wsui]s)\\b',
  '^today,? [^.]{0,60}\\b(is|are|has|have)\\b',
  '\\b(the|its|their) (current|latest|newest) (?!stud|paper|work|results?|findings)[^.,;]{1,40}\\b(is|are|stands?)\\b',
  '\\b(is|are) (the|its|their) (current|latest|newest) (?!in\\b|of\\b|to\\b)',
  '目前|如今|现在|当前|迄今',
);

/** In such a sentence "still" means "all the same". */
const CONCEDES = /^still\b|\b(although|though|despite|even|except|if|whereas)\b/i;

/** The words by which a claim speaks of the time of writing. A claim that gives its own date, or reports speech, does not. */
export function wordsAboutNow(text: string): string | undefined {
  if (/\b(as of|as at|in) ([a-z]+ )?(\d{1,2},? )?([a-z]+ )?(19|20)\d\d\b|\b(said|wrote|told)\b/i.test(text))
    return undefined;
  const narration = narrationOf(text);
  const phrase = ABOUT_NOW.exec(CONCEDES.test(narration) ? narration.replace(/\bstill\b/gi, '') : narration)?.[0];
  return phrase && (/\b(now|still|today|current|latest|newest)\b/i.exec(phrase)?.[0] ?? phrase).toLowerCase();
}
