import type { Span } from '../../text/span';
import { wordSet } from '../../text/word-set';
import { contentWords } from '../../text/words';
import { wordList } from '../grammar/scan';

/** A word that helps to say what a figure is of. Chinese has one for each character. */
export interface Word {
  stem: string;
  start: number;
  isName: boolean;
  /** It looks like a verb in the past tense. */
  isVerb: boolean;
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
  approximately roughly period time times edged ticked together among amongst alone today`);
const CHINESE_CARRIERS =
  /有所|达到|总计|共计|累计|合计|总共|一共|总数|总量|总额|数量|人数|比例|比重|占比|已经|目前|实现|完成|表示|显示|相比|全年|其中|分别|仅有|只有|拥有|[的了着在是为有达共占约至到从由比较与和及也都就而其这那已仅个名位次家件辆台座条所项户只例起场份人数量额于中内达]/g;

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
  'buy bought buys purchased purchases',
  'sold sell sells selling',
  'pay paid pays',
  'built build builds constructed',
  'won win wins',
  'lost lose loses loss losses',
  'weighs weighed weight weighing',
  'rating rated score scored scores',
  'film movie',
  'lead led',
  'leave left',
  'give gave given',
  'lend lent',
  'send sent',
  'draw drew drawn',
  'run ran',
  'meet met',
  'tall height',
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
const KEPT = wordSet('before after until each from');

/** Before a figure or a date, these only lead to it. */
const LINKS = wordSet('against since over within throughout around across early late');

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
  before after until from real adjusted core wide deep tall high men women children adult young older elderly rural urban
  north south east west northern southern eastern western domestic foreign international worldwide weekend weekday
  control placebo previous initial original former than 不 没 未 无 非 均 每 净 新 男 女 最 另 余 东 西 南 北 城 农 外`).map(
    (word) => CANONICAL.get(word) ?? stemOf(word),
  ),
);

const IRREGULAR_PAST =
  /^(?:\w{2,}ed|spent|paid|sold|bought|won|lost|built|left|gave|sent|cut|shut|lent|got|ran|met|kept|led|drew|shot|fled)$/;
const PER = /^(?:per|an?|each|every|\/) ?(hour|day|week|month|quarter|year|annum)$/;
const PER_WORDS: Record<string, string> = {
  hour: 'hourly',
  day: 'daily',
  week: 'weekly',
  month: 'monthly',
  quarter: 'quarterly',
};
const TOKEN =
  /(?:\b(?:per|an?|each|every) |\/)(?:hour|day|week|month|quarter|year|annum)\b|(?:[a-z]\.){2,}|\p{Script=Han}|\w+n't|(?:(?!\p{Script=Han})[\p{L}\p{M}\d])+(?:\.\d+)?/giu;

/** The words in a span of `text`, in which figures and directions are blanked out. */
export function readWords(text: string, span: Span): Word[] {
  const slice = text.slice(span.start, span.end).replace(CHINESE_CARRIERS, (carrier) => ' '.repeat(carrier.length));
  return Array.from(slice.matchAll(TOKEN)).flatMap((match): Word[] => {
    const start = span.start + match.index;
    const stem = readStem(
      match[0],
      text.slice(start + match[0].length, start + match[0].length + 8),
      text.charAt(start - 1),
    );
    if (stem === undefined) return [];
    const isName =
      /^\p{Lu}/u.test(match[0]) &&
      (/^(?: \p{Lu}|'s)/u.test(text.slice(start + match[0].length, start + match[0].length + 2)) ||
        /[\p{L}\d□,] ?$/u.test(text.slice(Math.max(0, start - 2), start)) ||
        /^.\.?\p{Lu}/u.test(match[0]));
    return [{ stem, start, isName, isVerb: IRREGULAR_PAST.test(match[0]) }];
  });
}

export function isRecord({ stem }: Word): boolean {
  return RECORDS.has(stem);
}

export function isNarrowing({ stem }: Word): boolean {
  return NARROWING.has(stem) || stem.startsWith('#');
}

function readStem(written: string, following: string, preceding: string): string | undefined {
  const word = written.toLowerCase();
  const per = PER.exec(word)?.[1];
  if (per) return stemOf(PER_WORDS[per] ?? 'annual');
  if (word.endsWith("n't")) return 'not';
  if (
    /^(?:U\.?S\.?|[A-HJ-Z])$/.test(written) &&
    !following.startsWith('-') &&
    (written !== 'A' || /^(?:[.,]|$| □)/.test(following))
  )
    return `${word.replaceAll('.', '')}.`;
  if (/\p{Script=Han}/u.test(word)) return word;
  if (KEPT.has(word)) return /^ (?:an? )?□/.test(following) ? undefined : word;
  if (word === 'than') return /^ (?:in |at )?□/.test(following) ? undefined : word;
  if (LINKS.has(word) && /^ (?:the )?□/.test(following)) return undefined;
  if (CARRIERS.has(word) && preceding !== '-' && !(word === 'record' && !/^ (?:of|the|a)\b/.test(following)))
    return undefined;
  return CANONICAL.get(word) ?? contentWords(word.replaceAll(/\.(?!\d)/g, ''))[0];
}

export function areAmong(words: Word[], others: Word[]): boolean {
  return words.every(({ stem }) => others.some((other) => other.stem === stem));
}
