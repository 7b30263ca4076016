import type { Span } from '../../text/span';
import { matchAt, matchBefore, spanOfMatch } from '../grammar/scan';

/** A word for a rise, a fall or no change. */
export interface Trend {
  kind: 'trend';
  span: Span;
  sign: 1 | 0 | -1;
  /** The word for the other direction, in the same tense. */
  opposite?: string;
  /** "Soared" says more than that something rose. */
  isEmphatic: boolean;
}

// The forms of a verb: plain, third person, past, participle, continuous.
const regular = (stem: string, root = stem.replace(/e$/, '')): string[] => [
  stem,
  `${stem}s`,
  `${root}ed`,
  `${root}ed`,
  `${root}ing`,
];
const RISE = ['rise', 'rises', 'rose', 'risen', 'rising'];
const FALL = ['fall', 'falls', 'fell', 'fallen', 'falling'];
const GROW = ['grow', 'grows', 'grew', 'grown', 'growing'];
const SHRINK = ['shrink', 'shrinks', 'shrank', 'shrunk', 'shrinking'];
const CUT = ['cut', 'cuts', 'cut', 'cut', 'cutting'];
const INCREASE = regular('increase');

type Row = [sign: 1 | -1, forms: string[], opposites: string[], use?: 'emphatic' | 'measured'];

// A `measured` word has other senses, and is a direction only beside a percentage, "by" or "to".
const ROWS: Row[] = [
  [1, RISE, FALL],
  [1, GROW, FALL],
  [1, INCREASE, regular('decrease')],
  [1, regular('climb'), FALL, 'measured'],
  [1, regular('jump'), FALL, 'measured'],
  [1, regular('expand'), SHRINK, 'measured'],
  [1, regular('widen'), regular('narrow'), 'measured'],
  [-1, regular('narrow'), regular('widen'), 'measured'],
  [1, regular('accelerate'), regular('slow'), 'measured'],
  [-1, regular('slow'), regular('accelerate'), 'measured'],
  [1, regular('gain'), FALL, 'measured'],
  [1, regular('raise'), CUT, 'measured'],
  ...['boost', 'hike', 'lift'].map((verb): Row => [1, regular(verb), CUT, 'measured']),
  ...['soar', 'surge', 'skyrocket', 'rocket', 'spike'].map((verb): Row => [1, regular(verb), FALL, 'emphatic']),
  [-1, FALL, RISE],
  [-1, SHRINK, GROW],
  [-1, regular('decrease'), INCREASE],
  [-1, regular('decline'), RISE],
  [-1, regular('reduce'), INCREASE],
  [-1, regular('drop', 'dropp'), RISE],
  [-1, CUT, regular('raise'), 'measured'],
  [-1, regular('slash'), regular('raise'), 'measured'],
  [-1, ['lowers', 'lowered', 'lowering'], ['raises', 'raised', 'raising']],
  [
    -1,
    ['slid', 'slides', 'sank', 'lost', 'contracted', 'eased'],
    ['rose', 'rises', 'rose', 'gained', 'expanded', 'rose'],
    'measured',
  ],
  ...['dip', 'slip'].map((verb): Row => [-1, regular(verb, `${verb}p`), RISE, 'measured']),
  ...['plunge', 'plummet', 'tumble', 'slump'].map((verb): Row => [-1, regular(verb), RISE, 'emphatic']),
  [1, ['growth', 'up', 'higher', 'more'], ['decline', 'down', 'lower', 'fewer']],
  [
    -1,
    ['reduction', 'reductions', 'down', 'lower', 'fewer', 'less'],
    ['increase', 'increases', 'up', 'higher', 'more', 'more'],
  ],
];
const CHINESE_PAIRS =
  '增长:下降 增加:减少 上升:下降 上涨:下跌 提高:降低 提升:降低 上调:下调 扩大:缩小 回升:回落 攀升:下滑 增幅:降幅 涨幅:跌幅 增至:降至 升至:降至 增至:减至 涨至:跌至 涨到:跌到 增到:降到 涨了:跌了 涨了:降了 多了:少了 增收:减收 增产:减产';

type Entry = Omit<Trend, 'kind' | 'span'> & { isMeasured: boolean };
const WORDS = new Map<string, Entry>();
for (const [sign, forms, opposites, use] of [...ROWS, ...chineseRows()]) {
  forms.forEach((form, slot) => {
    const entry = { sign, opposite: opposites[slot], isEmphatic: use === 'emphatic', isMeasured: use === 'measured' };
    if (!WORDS.has(form)) WORDS.set(form, entry);
  });
}

const FLAT = String.raw`unchanged|(?<=\b(?:was|were|is|are|remained|stayed|held) )(?:flat|steady|stable|the same)|持平|不变`;
const CANDIDATE = new RegExp(
  `(?<![a-z-])(?:(${FLAT})|${[...WORDS.keys()].sort((a, b) => b.length - a.length).join('|')})(?:(?<![a-z])|(?![a-z-]))`,
  'gi',
);
const OTHER_SENSE =
  / (?:out|into|apart|behind|short|ill|asleep|victim|within|under|off|up(?! ?□)|through|charges|plans|to (?:comment|say|answer|give|be|power|fame|prominence|become)|factors?|hormones?)\b/iy;
const OBJECT =
  / (?!(?:by|to|from|in|on|at|of|over|for|since|between|during|after|as|and|or|but|last|this|again|further|faster|more|less|with|when|while|because|compared|among|across|[a-z]+ly)\b)[a-z]/y;
const MOVED_NOUN =
  /^(?:growth|(?:rise|increase|decline)(?= in))(?: (?:rate|in(?: [\w□-]+){1,3}|ha[sd]|have|was|is))*(?<! and| or) $|^增[长幅速]率?$/i;
const GOES =
  /(?:\b(?:is|are|was|were|been|be|went|gone|go(?:es|ing)?|edge[sd]?|tick(?:s|ed)?|came|shot|crept|moved?|closed|ended)|[,(—–;]) ?$/i;
const PHRASAL =
  /\b(?:mak(?:e|es|ing)|made|sets?|takes?|took|sign\w*|pick\w*|puts?|g[ai]ves?|add\w*|shut\w*|turn\w*|lays?|laid|us\w+|open\w*|ma[dk]e\w*|follow\w*|back\w*|end\w*|hir\w+|dr[ae]w\w*|round\w*|s[ch]\w+ed) $/i;

/**
 * The words of direction in `text`, in which each quantity is blanked out.
 * `shares` holds the starts of the percentages among them.
 */
export function findTrends(text: string, shares: ReadonlySet<number>): Trend[] {
  const trends = Array.from(text.matchAll(CANDIDATE)).flatMap((match): Trend[] => {
    const span = spanOfMatch(match);
    if (match[1]) return [{ kind: 'trend', span, sign: 0, isEmphatic: false }];
    const word = match[0].toLowerCase();
    const entry = WORDS.get(word);
    if (!entry || !isDirection(text, span, word, entry, shares)) return [];
    const isUncounted =
      word === 'more' &&
      !matchAt(/(?: (?!than)[a-z-]+){0,2} (?:[a-z]+s|people|children|staff|(?:wo)?men)\b/y, text, span.end);
    const isPast = word === 'cut' && !matchBefore(/\b(?:to|will|would|could|may|an?|the) $|□ $/, text, span.start);
    const opposite = isUncounted ? 'less' : isPast ? 'raised' : entry.opposite;
    return [{ kind: 'trend', span, sign: entry.sign, opposite, isEmphatic: entry.isEmphatic }];
  });
  // In "price growth slowed", the growth is what moves.
  return trends.filter(
    ({ span }, index) => !MOVED_NOUN.test(text.slice(span.start, trends[index + 1]?.span.start ?? span.start)),
  );
}

function isDirection(
  text: string,
  { start, end }: Span,
  word: string,
  entry: Entry,
  shares: ReadonlySet<number>,
): boolean {
  if (/\p{Script=Han}/u.test(word)) return true;
  const followsFigure = Boolean(matchBefore(/□ $/, text, start));
  if (word === 'up' || word === 'down') {
    const leadsToFigure = matchAt(/ (?:by |from |to |on )?□/y, text, end);
    return Boolean(matchBefore(GOES, text, start) ?? (leadsToFigure && !matchBefore(PHRASAL, text, start)));
  }
  if (['higher', 'lower', 'more', 'fewer', 'less'].includes(word)) {
    const comparesTimes = matchAt(/[^,;.□]{0,40}(?:in □+ )?than (?:in |at |it was in |they were in )?□/y, text, end);
    return (
      followsFigure ||
      Boolean(comparesTimes) ||
      Boolean(matchAt(/(?: [\p{L}-]+){0,3} than (?!□|ever|expected)\p{L}/uy, text, end))
    );
  }
  if (matchAt(OTHER_SENSE, text, end) && !followsFigure) return false;
  if (
    /^(?:Rose|Falls?)$/.test(text.slice(start, end)) &&
    matchBefore(/[a-z,] $/, text, start) &&
    !matchAt(/ (?:to |by )?□/y, text, end)
  )
    return false;
  if (
    word.endsWith('s') &&
    matchBefore(/\b(?:of|for|from|the|prevent\w*|reduc\w+) $/i, text, start) &&
    !matchAt(/ (?:in|of)\b/y, text, end)
  )
    return false;
  if (word === 'fall' && matchBefore(/\b(?:in|the|last|this|next) $/i, text, start) && !matchAt(/ in\b/y, text, end))
    return false;
  // "Grow barley" and "dropped the case" have an object, and move no figure.
  const hasObject = /^(?:gr[eo]w(?!th)|drop|declin)/.test(word) && matchAt(OBJECT, text, end);
  if (!entry.isMeasured && !hasObject) return true;
  const isShareBefore = followsFigure && shares.has(start - (matchBefore(/□+ $/, text, start)?.[0].length ?? 0));
  const isShareAfter =
    shares.has(end + (matchAt(/ (?:of )?/y, text, end)?.[0].length ?? 0)) && !matchAt(/ □+ of\b/y, text, end);
  const isIntransitive =
    /^(?:climb|jump|dip|slip|slid|widen|narrow|accelerat|slow|eased)/.test(word) &&
    matchAt(/ (?:in |last |□)/y, text, end);
  return (
    isShareBefore ||
    isShareAfter ||
    Boolean(isIntransitive) ||
    Boolean(matchAt(/(?: [\w'-]+){0,5}? (?:by|to|from) □/y, text, end))
  );
}

function chineseRows(): Row[] {
  return CHINESE_PAIRS.split(' ').flatMap((pair): Row[] => {
    const [up = '', down = ''] = pair.split(':');
    return [
      [1, [up], [down]],
      [-1, [down], [up]],
    ];
  });
}
