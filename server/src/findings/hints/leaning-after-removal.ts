import { anyOf } from '../../text/any-of';
import type { Hint, HintKind } from './hint';

export const leaningAfterRemoval: HintKind = {
  code: 'leaning-after-removal',
  description: 'A sentence leans on one that was removed.',
  onByDefault: true,
};

const CONCLUDES = anyOf(
  '^(as a (result|consequence)(?! of)|consequently|therefore|thus(?! far)|hence|accordingly|because of (this|that)|for (this|that) reason|in other words)\\b',
  '^(this|that) (shows|means|suggests|proves|implies|explains|indicates|confirms|demonstrates|is (why|because))\\b',
  '^(因此|所以|这(表明|说明|意味着)|由此可见)',
);
const POINTS_BACK = anyOf(
  "^(this|that) (?!(photo|image|figure|table|chart|year|month|week|weekend|morning|afternoon|evening|time|spring|summer|autumn|fall|winter|article|paper|report|study|section|chapter|post|page|guide|story|review|work|site|website)\\b)[\\w’']+",
  '^(these(?! days)|those(?! who| with| in)|such) \\w+',
  '^(however(?=,)|by contrast|in contrast(?! to| with)|by comparison|even so|nevertheless|nonetheless|instead(?! of)|similarly(?! to)|likewise|conversely|despite (this|that)|for (example|instance)|of (these|those|them)|the (former|latter|rest|remainder))\\b',
  '^(这些|这一|然而|相比之下|其中)',
);

/** The opening words by which a sentence leans on the one before it. */
export function leaningWords(text: string): string | undefined {
  if (/^\p{Ll}/u.test(text)) return undefined;
  return (CONCLUDES.exec(text) ?? POINTS_BACK.exec(text))?.[0];
}

/** A conclusion needs something before it, wherever it stands. */
export function drawsConclusion(text: string): boolean {
  return CONCLUDES.test(text);
}

export function leaningHint(words: string, lost: 'removed' | 'absent'): Hint {
  const what =
    lost === 'removed' ? 'a sentence that was removed' : 'an earlier sentence, and there is none in this section';
  const message = `“${words}…” leans on ${what}. Check that it still follows, then reword it or remove it.`;
  return { code: leaningAfterRemoval.code, message, evidence: [] };
}
