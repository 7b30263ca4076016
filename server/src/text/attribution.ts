import { wordSet } from './word-set';

const REPORTS = `found|finds?|show(?:s|ed)?|ha(?:s|ve) (?:shown|found)|conclude[sd]?|reveal(?:s|ed)?|report(?:s|ed)?|confirm(?:s|ed)?|demonstrate[sd]?|note[sd]?|observe[sd]?|states?|stated|record(?:s|ed)?`;
const SPEAKS = `said|says?|told(?: \\S+){1,3}?|wrote|writes|added|argue[sd]?|warn(?:s|ed)|claim(?:s|ed)|announced|insisted|admitted|explained|testified`;
const WHO = `[^,;:"“”]{2,80}?`;

const PATTERNS = [
  new RegExp(`^According to (?<who>${WHO}), (?<what>.+)$`, 'su'),
  new RegExp(`^(?<what>.+), according to (?<who>${WHO})\\.?$`, 'su'),
  new RegExp(`^(?<who>${WHO})(?:, [^,]{2,60},)? (?:also )?(?:${REPORTS}|${SPEAKS}) that (?<what>.+)$`, 'su'),
  new RegExp(
    `^(?<who>${WHO})(?:, [^,]{2,60},)? (?:also )?(?:said|says)[,:]? (?<what>(?!(?:in|on|at|to|so|nothing)\\b)\\S+ \\S+ .+)$`,
    'su',
  ),
  new RegExp(`^(?<what>.+,["”]?) (?<who>${WHO}) (?:${SPEAKS}|found|shows?|showed)\\.?$`, 'su'),
  new RegExp(`^(?<what>.+,["”]?) (?:said|says|wrote) (?<who>${WHO})(?:,[^,"“”]{2,60})?\\.?$`, 'su'),
];
const UNCREDITED = new RegExp(
  `^(?:${REPORTS}|It (?:has|was) (?:(?:been|also|recently|previously) )*(?:shown|found|reported|demonstrated|observed)) that (?<what>.+)$`,
  'su',
);
const LONGEST_CLAIM = 1000;

const WORKS = wordSet(`report study studies paper article survey poll analysis research review audit trial experiment
  investigation data figures statistics results findings records minutes document documents evidence work source authors
  researchers scientists`);
// A report that failed to find something, or only guesses at it, does not assert it.
const WITHHOLDS = /\b(?:no|not|never|none|few|if|whether|may|might|could|would|falsely|wrongly)\b|n['’]t\b/i;

export interface Attribution {
  /** Whose words or finding it is. Empty where the source is plainly meant, as in a citation that opens the sentence. */
  who: string;
  /** What they said or found, as a sentence. */
  what: string;
  /** `who` is the cited work itself ("the report", "a 2019 study"), and not a speaker in it. */
  isTheWork: boolean;
}

/** Takes apart an English sentence of the form "X found that Y" or "Y, X said". */
export function readAttribution(sentence: string): Attribution | undefined {
  if (sentence.length > LONGEST_CLAIM) return undefined;
  const bare = UNCREDITED.exec(sentence)?.groups;
  const { who = '', what } = bare ?? PATTERNS.map((pattern) => pattern.exec(sentence)?.groups).find(Boolean) ?? {};
  if (!what || WITHHOLDS.test(who)) return undefined;
  const words = who.toLowerCase().split(' ');
  // A longer subject, such as "a study of 300 nurses", makes a claim of its own.
  const isTheWork =
    who === '' || (words.length <= 4 && WORKS.has(words.at(-1) ?? '')) || /et al\.?$|and colleagues$/.test(who);
  const plain = what.replace(/^["“]([^"“”]+)["”]\.?$/u, '$1').replace(/[,.]?$/, '.');
  return { who, what: plain.charAt(0).toUpperCase() + plain.slice(1), isTheWork };
}
