/** The ways in which a text can hold back from stating a figure as fact. */
const STANCES = {
  forecast:
    /\b(?:will|'ll|shall|expect(?:s|ed|ing)?|forecast\w*|project(?:ed|ions?)|projects (?=that|a|□)|predict(?:s|ed|ions?)?|(?:due|set|going|on track|on course|poised|slated) to(?= (?!□))|anticipat\w+)\b|预计|预测|预期|将(?!近)|有望/gi,
  aim: /\b(?:plan(?:s|ned|ning)? (?:to|for)|planned|propos\w+|target(?:s|ed)?|goal of|aim(?:s|ed|ing)?|hop(?:es?|ed|ing)|want(?:s|ed)? to|seek(?:s|ing)?|sought|pledg\w+|promis\w+|should|must|needs? to)\b|计划|目标|力争|争取|拟|要求/gi,
  possible:
    /\b(?:may|might|could|would|can|possibl[ey]|perhaps|probably|potentially|(?<!(?:more|less|as) )likely to)\b|可能|或许|也许/gi,
  conditional:
    /\b(?:if|unless|assuming|suppose|provided that|scenario|hypothetical|illustrative|whether)\b|如果|假如|假设|若|[?？]/gi,
  doubted:
    /\b(?:alleg\w+|claim(?:s|ed)(?= (?:that|to|it|the|□))|den(?:y|ies|ied)|disput\w+|rumou?r\w*|false(?:ly)?|wrong(?:ly)?|untrue|incorrect(?:ly)?|mistaken(?:ly)?|erroneous(?:ly)?|myth|unconfirmed|unverified|reportedly|supposedly|feared|reject(?:s|ed)|retract\w+|withdr[ae]wn?|fail(?:s|ed)? to|instead of|rather than)\b|声称|据传|传闻|否认|谣|不实|错误/gi,
};

export type Stance = keyof typeof STANCES;
const NAMES = Object.keys(STANCES) as Stance[];
const ANY_STANCE = new RegExp(NAMES.map((name) => STANCES[name].source).join('|'), 'gi');

/** The stances that a text takes, as one string that can be compared. It is empty for a plain statement. */
export function readStance(text: string): string {
  return NAMES.filter((name) => text.search(STANCES[name]) >= 0).join();
}

/** The stances that cast doubt on a whole sentence, whichever clause holds them. */
export function readDoubt(text: string): string {
  return (['conditional', 'doubted'] as const).filter((name) => text.search(STANCES[name]) >= 0).join();
}

/** Takes the words of stance out, so that "expected to" and "forecast to" compare alike. Offsets stay the same. */
export function withoutStance(text: string): string {
  return text.replace(ANY_STANCE, (words) => ' '.repeat(words.length));
}

/** What a forecast or an aim is compared with has already happened. */
export function withoutFuture(stance: string): string {
  return /forecast|aim|denied/.test(stance) ? '' : stance;
}
