const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\u3000-\u303f\uff00-\uffef]/u;

/** What stands between two lines of one paragraph: a space, except in Chinese and Japanese. */
export function joinerOfLines(before: string, after: string): string {
  return UNSPACED.test(before.slice(-1)) || UNSPACED.test(after.charAt(0)) ? '' : ' ';
}
