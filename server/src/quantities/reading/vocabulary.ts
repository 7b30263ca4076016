import type { Span } from '../../text/span';
import { wordSet } from '../../text/word-set';
import { contentWords } from '../../text/words';
import { matchBefore, wordList } from '../grammar/scan';

/** A word that helps to say what a figure is of. Chinese has one for each character. */
export interface Word {
  stem: string;
  start: number;
  isName: boolean;
  /** It looks like a verb in the past tense. */
  isVerb: boolean;
  /** It is "the council" or "the museum": whose figure it is, which often goes without saying. */
  isBody?: boolean;
}

const stemOf = (word: string): string => contentWords(word)[0] ?? word;

/** These only carry a figure: "totalled", "stood at" and "the number was" all say the same. */
const CARRIERS =
  wordSet(`total totals totalled totaled totalling totaling altogether combined overall number numbers numbered figure
  figures amount amounts amounted count counted level levels stood stand stands standing reach reaches reached reaching hit hits
  came come comes made make makes making up down account accounts accounted accounting represent represents represented
  comprise comprises comprised constitute constituted record records recorded logged registered reported reports posted saw
  see sees seen went go goes gone lasted lasts lasting took take takes taken length long duration measured measures
  compared comparison versus vs said say says just only exactly now currently already still far yet out
  share proportion percentage rate worth value valued held holds hold contains remained remains stayed people
  persons person individuals according shows show showed found finds slightly year years respectively meanwhile however
  approximately roughly period time times edged ticked together among amongst alone today many much carried carries carry
  welcomed welcomes attracted attracts handled handles hosted contain contained experienced occurred ltd inc plc corp llc
  whole entire surveyed polled respondents`);
/** These only carry a figure when the words after them match. */
const CARRIERS_BEFORE: [words: ReadonlySet<string>, following: RegExp][] = [
  [wordSet('before after until each from'), /^ (?:an? )?□/],
  [wordSet('than'), /^ (?:in |at )?□/],
  [wordSet('against since over within throughout around across early late'), /^ (?:the |an? )?(?:□|same |course )/],
  [wordSet('end close'), /^ of □/],
  [wordSet('fiscal financial calendar'), /^ (?:□|year)/],
  [wordSet('same'), /^ (?:period|time|year|month|quarter)/],
  [
    wordSet('employs employed employ employing'),
    /^ □+ (?!(?:people|persons|in|at|as|by|across|last|worldwide)\b)[a-z]/,
  ],
];
const BODIES =
  wordSet(`company firm business group charity trust council authority agency department ministry government
  city town borough county district region state country school university college hospital clinic library museum utility
  bank airport airline operator organisation organization club centre center`);
const CHINESE_CARRIERS =
  /(?:参加|参与|接受)调查|受访(?!者)|有所|感到|该|需要|时长|时间|(?<=平均)每|达到|总计|共计|累计|合计|总共|一共|总数|总量|总额|数量|人数|比例|比重|占比|已经|目前|实现|完成|表示|显示|相比|全年|其中|分别|仅有|只有|拥有|[的了着在是为有达共占约至到从由比较与和及也都就而其这那已仅个名位次家件辆台座条所项户只例起场份人数量额于中内达]/g;

// Each group is one thing, as reporters vary it.
const SYNONYMS = [
  'die died dies dying dead death deaths killed kill kills killing fatalities',
  'injured injuring injures injuries wounded wounding hurt',
  'employees employee staff workers worker workforce employs employed employ headcount',
  'unemployment jobless',
  'revenue revenues turnover',
  'residents inhabitants population',
  'average mean averaged averages averaging',
  'cost costs costing price prices priced',
  'spent spend spends spending expenditure',
  'children child kids',
  'women woman female females',
  'men man male males',
  'pupils students student pupil',
  'homes houses dwellings',
  'firm firms company companies',
  'trips journeys trip journey',
  'arrested arrests arrest detained',
  'support supported supports backed backs favour favoured favor favored',
  'oppose opposed opposes opposition',
  'admit admits admitted admission admissions',
  'produce produced produces production output',
  'buy bought buys purchased purchases',
  'sold sell sells selling',
  'pay paid pays',
  'built build builds constructed construction',
  'supply supplied supplies provide provided provides generate generated generates',
  'repair repairs repaired fix fixed fixes',
  'emit emits emitted emissions',
  'enrol enrols enrolled enroll enrolls enrolment enrollment',
  'largest biggest',
  'abroad overseas',
  'won win wins',
  'lost lose loses loss losses',
  'weighs weighed weight weighing',
  'rating rated score scored scores',
  'film movie',
  'lead led',
  'leave left',
  'give gave given',
  'lend lent loan loans loaned',
  'send sent',
  'draw drew drawn',
  'run ran',
  'meet met',
  'tall height high',
  'riders ridership',
  'members membership',
  'wide width',
  'deep depth',
  'worldwide global globally',
  'annual annually yearly',
  'not no never cannot neither nor',
];
const CANONICAL = new Map(
  SYNONYMS.flatMap((group) => wordList(group).map((word, _, [first = '']) => [word, stemOf(first)] as const)),
);

/** Function words that change what a figure is of. */
const KEPT = wordSet('before after until each from than');

/** Where a figure comes from, when no party to the matter gives it. */
const RECORDS = new Set(
  wordList(
    `poll survey sample study report data statistics census analysis audit officials authorities researchers results trial 调 查 报 告 据 统 计`,
  ).map(stemOf),
);

/** A figure with one of these is of something else than a figure without it. */
const NARROWING = new Set(
  wordList(`not without except excluding including each per average median annual daily weekly monthly hourly
  quarterly net gross other another additional extra further remaining rest minimum maximum peak highest lowest top bottom
  support opposed exports imports surplus deficit died injured largest smallest longest shortest oldest youngest best worst
  before after until from real adjusted core wide deep tall high men women children adult young older elderly rural urban
  north south east west northern southern eastern western domestic foreign international worldwide weekend weekday
  control placebo previous initial original former than 不 没 未 无 非 均 每 净 新 男 女 最 另 余 东 西 南 北 城 农 外`).map(
    (word) => CANONICAL.get(word) ?? stemOf(word),
  ),
);

/** Left among the words only as in "price growth slowed", which is not about prices. */
const RATES_OF_CHANGE = new Set(wordList('growth rise increase decline').map(stemOf));

const IRREGULAR_PAST =
  /^(?:\w{2,}ed|spent|paid|sold|bought|won|lost|built|left|gave|sent|cut|shut|lent|got|ran|met|kept|led|drew|shot|fled)$/;
const PER = /^(?:per|an?|each|every|\/) ?(hour|day|week|month|quarter|year|annum)$/;
/** "A month", "per month" and "monthly" share one stem. */
export const RATES = [
  { period: 'hour', stem: stemOf('hourly'), timesAYear: 8760 },
  { period: 'day', stem: stemOf('daily'), timesAYear: 365 },
  { period: 'week', stem: stemOf('weekly'), timesAYear: 52 },
  { period: 'month', stem: stemOf('monthly'), timesAYear: 12 },
  { period: 'quarter', stem: stemOf('quarterly'), timesAYear: 4 },
  { period: 'year', stem: stemOf('annual'), timesAYear: 1 },
];
const TOKEN =
  /(?:\b(?:per|an?|each|every) |\/)(?:hour|day|week|month|quarter|year|annum)\b|(?:[a-z]\.){2,}|\p{Script=Han}|\w+n't|(?:(?!\p{Script=Han})[\p{L}\p{M}\d])+(?:\.\d+)?/giu;

/** The words in a span of `text`, in which figures and directions are blanked out. */
export function readWords(text: string, span: Span): Word[] {
  const slice = text.slice(span.start, span.end).replace(CHINESE_CARRIERS, (carrier) => ' '.repeat(carrier.length));
  return Array.from(slice.matchAll(TOKEN)).flatMap((match): Word[] => {
    const start = span.start + match.index;
    const isComparing = match[0] === 'as' && matchBefore(/□ as [\w ]{1,30}$/, text, start);
    const stem = readStem(
      isComparing ? 'than' : match[0],
      text.slice(start + match[0].length, start + match[0].length + 48),
      text.charAt(start - 1),
    );
    if (stem === undefined) return [];
    const isName =
      /^\p{Lu}/u.test(match[0]) &&
      (/^(?: \p{Lu}|'s)/u.test(text.slice(start + match[0].length, start + match[0].length + 2)) ||
        /[\p{L}\d□,] ?$/u.test(text.slice(Math.max(0, start - 2), start)) ||
        /^.\.?\p{Lu}/u.test(match[0]));
    const isBody =
      /^police$/i.test(match[0]) ||
      (BODIES.has(match[0].toLowerCase()) && matchBefore(/\b(?:[Tt]he|[Oo]ur|\p{Lu}\p{Ll}+) $/u, text, start) !== null);
    return [{ stem, start, isName, isVerb: IRREGULAR_PAST.test(match[0]), isBody }];
  });
}

export function isRecord({ stem }: Word): boolean {
  return RECORDS.has(stem);
}

export function isRateOfChange({ stem }: Word): boolean {
  return RATES_OF_CHANGE.has(stem);
}

export function isNarrowing({ stem }: Word): boolean {
  return NARROWING.has(stem) || stem.startsWith('#');
}

function readStem(written: string, following: string, preceding: string): string | undefined {
  const word = written.toLowerCase();
  const per = PER.exec(word)?.[1];
  if (per) return RATES.find(({ period }) => period === per)?.stem ?? stemOf('annual');
  if (word.endsWith("n't")) return 'not';
  if (
    /^(?:U\.?S\.?|[A-HJ-Z])$/.test(written) &&
    !following.startsWith('-') &&
    (written !== 'A' || /^(?:[.,]|$| □)/.test(following))
  )
    return `${word.replaceAll('.', '')}.`;
  if (/\p{Script=Han}/u.test(word)) return word;
  if (CARRIERS_BEFORE.some(([words, next]) => words.has(word) && next.test(following))) return undefined;
  if (KEPT.has(word)) return word;
  if (CARRIERS.has(word) && preceding !== '-' && !(word === 'record' && !/^ (?:of|the|a)\b/.test(following)))
    return undefined;
  return CANONICAL.get(word) ?? contentWords(word.replaceAll(/\.(?!\d)/g, ''))[0];
}

export function areAmong(words: Word[], others: Word[]): boolean {
  return words.every(({ stem }) => others.some((other) => other.stem === stem));
}
