const POINTING_PREFIX =
  /\b(?:see also|also see|but see|cf\b|compare|contra\b|further reading|for (?:an? |more |further )?(?:\w+ )?(?:reviews?|overview|survey|details|discussion|background|introduction))|另见|另请参|亦见/i;

const SENDS_ELSEWHERE = [
  /^\(?(?:(?:also|but|please) )?(?:see|cf\.|refer to|read more|further reading)(?![\p{L}-])/iu,
  /^\(?for [^,.;]{1,80},? (?:please )?(?:see|refer to|consult|read)\b/i,
  /\breaders? (?:is|are) referred to\b|\bwe refer (?:the \w+ |readers )?to\b/i,
  /^(?:more|further|full) (?:details|information|background) (?:is|are|can be) (?:available|found|given|provided)\b/i,
  /\b(?:reviewed|discussed|described|detailed) (?:(?:in (?:more )?detail|at length) )?elsewhere\.?$/,
  /^(?:另|详|请|可)?(?:参见|参阅|详见)|^另见|[，,](?:另|详|请|可)?(?:参见|参阅|详见)$/,
];
const NAMES_A_TOOL = [
  /^(?:[^,]{1,60}, )?(?:we|I) (?:\w+ly |also |then |first )?(?:used?|employ(?:ed)?|appl(?:y|ied)|follow(?:ed)?|adopt(?:ed)?|buil[dt] on|rel(?:y|ied) on|utili[sz]ed?)\b/i,
  /^(?:[^,]{1,60}, )?[Ww]e \w+ [^,;]{0,80}\b(?:using|with the \S+ (?:package|library|toolkit))\b/,
  /\b(?:was|were) (?:performed|conducted|carried out|run|done|fitted|computed|analy[sz]ed|implemented) (?:using|with|in) (?:R|Python|(?:the )?\S+ (?:package|library|software|toolkit|version))\b/,
  /^(?:following [^,]{1,60}, (?:we|I)|(?:[^,]{1,60}, )?(?:we|I) [^,;]{1,100}\bfollowing the (?:method|protocol|procedure|approach))\b/i,
  /\b(?:was|were|[Ww]e) \w+[^;]{0,100}\bas (?:previously described|described (?:previously|before|earlier|elsewhere|in|by))\b/,
  /^(?:我们|本文|本研究)(?:使用|采用|借助|沿用)/,
];
// The line under a table or a figure: a label, and then only names.
const CREDITS = new RegExp(
  String.raw`^\(?(?:(?:(?:Data s|S)ources?|Data|Credit):|(?:Data|Adapted|Reproduced|Redrawn|Modified) from)` +
    String.raw`(?:,? (?:\p{Lu}[\p{L}.’'-]*|\d{4}|the|of|for|and|&|et al\.|source|another)){0,12}\.?\)?$|^(?:资料|数据)?来源[:：][^，。\d]{0,20}。?$`,
  'u',
);
// Any of these means that the sentence also says something about the work or the world.
const ASSERTS =
  /\b(?:which|who|where|because|since|found|finds?|shows?|showed|shown|says?|said|that|but|than|less|fewer|per ?cent|million|billion)\b|[%$€£“";]|, and (?:the|an?|it|they)\b|: \S|发现|表明|显示/i;

/** "See also" before a key. A plain "see" is how writers cite support, so it does not count. */
export function prefixOnlyPoints(prefix: string): boolean {
  return POINTING_PREFIX.test(prefix);
}

/** Whether a cited sentence only sends the reader to a work, credits it, or names a tool or method that the writer used. */
export function sentenceOnlyPoints(sentence: string): boolean {
  if (CREDITS.test(sentence)) return true;
  const points = [...SENDS_ELSEWHERE, ...NAMES_A_TOOL].some((pattern) => pattern.test(sentence));
  return points && !ASSERTS.test(sentence.replace(/^further reading:/i, ''));
}
