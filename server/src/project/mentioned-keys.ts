const AT_KEY = /@\{?([\p{L}\p{N}_][\p{L}\p{N}_:.#$%&+?<>~/-]{0,200})/gu;
const BRACKETED = /[[【]\^?([^[\]【】\n]{1,200})[\]】]/g;
const RANGE = /^(\d{1,5})\s?[-–—]\s?(\d{1,5})$/;
const LONGEST_RANGE = 200;

/** The keys that a text may cite, found without parsing it. It errs towards too many. */
export function mentionedKeys(text: string): Set<string> {
  const keys = new Set<string>();
  for (const [, key = ''] of text.matchAll(AT_KEY)) keys.add(key).add(key.replace(/[^\p{L}\p{N}_]{1,9}$/u, ''));
  for (const [, inside = ''] of text.matchAll(BRACKETED)) {
    for (const item of inside.split(/[,;，、|#]/).map((one) => one.trim())) {
      keys.add(item);
      const [, first, last] = RANGE.exec(item)?.map(Number) ?? [];
      if (first === undefined || last === undefined || last - first > LONGEST_RANGE) continue;
      for (let key = first; key <= last; key++) keys.add(String(key));
    }
  }
  return keys;
}
