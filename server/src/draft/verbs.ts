import { opensSentence } from '../text/abbreviations';
import type { Span } from '../text/span';
import { wordSet } from '../text/word-set';

export interface Verb extends Span {
  word: string;
  form: 'auxiliary' | 'past' | 'present';
}

// Each is base/past/participle.
const IRREGULAR = `arise/arose/arisen bear/bore/borne beat/beat/beaten become/became/become begin/began/begun bend/bent/bent
  bite/bit/bitten blow/blew/blown break/broke/broken bring/brought/brought build/built/built buy/bought/bought
  catch/caught/caught choose/chose/chosen come/came/come cost/cost/cost cut/cut/cut deal/dealt/dealt dig/dug/dug
  draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed/fed feel/felt/felt
  fight/fought/fought find/found/found flee/fled/fled fly/flew/flown forbid/forbade/forbidden forget/forgot/forgotten
  freeze/froze/frozen get/got/got give/gave/given go/went/gone grow/grew/grown hear/heard/heard hide/hid/hidden hit/hit/hit
  hold/held/held hurt/hurt/hurt keep/kept/kept know/knew/known lay/laid/laid lead/led/led leave/left/left lend/lent/lent
  let/let/let lose/lost/lost make/made/made mean/meant/meant meet/met/met mislead/misled/misled outgrow/outgrew/outgrown
  overcome/overcame/overcome oversee/oversaw/overseen overtake/overtook/overtaken pay/paid/paid put/put/put quit/quit/quit
  rebuild/rebuilt/rebuilt ride/rode/ridden rise/rose/risen run/ran/run say/said/said see/saw/seen seek/sought/sought
  sell/sold/sold send/sent/sent set/set/set shake/shook/shaken shed/shed/shed shoot/shot/shot show/showed/shown
  shrink/shrank/shrunk shut/shut/shut sing/sang/sung sink/sank/sunk sit/sat/sat sleep/slept/slept slide/slid/slid
  speak/spoke/spoken spend/spent/spent split/split/split spread/spread/spread stand/stood/stood steal/stole/stolen
  strike/struck/struck sweep/swept/swept swim/swam/swum take/took/taken teach/taught/taught tell/told/told
  think/thought/thought throw/threw/thrown undergo/underwent/undergone understand/understood/understood
  undertake/undertook/undertaken uphold/upheld/upheld wear/wore/worn win/won/won withdraw/withdrew/withdrawn write/wrote/written`;
const IRREGULAR_FORMS = IRREGULAR.split(/\s+/).map((forms) => forms.split('/'));
const PARTICIPLE_OF_PAST = new Map(IRREGULAR_FORMS.map(([, past, participle]) => [past, participle]));
const PARTICIPLE_OF_BASE = new Map(IRREGULAR_FORMS.map(([base, , participle]) => [base, participle]));
const PARTICIPLES = new Set(PARTICIPLE_OF_BASE.values());

const AUXILIARY =
  /^(?:am|is|are|was|were|has|have|had|do|does|did|will|would|shall|should|can|cannot|could|may|might|must|\w+n['’]t)$/;
// Common in reports and seldom nouns, so they can be known without a tagger.
const PRESENT =
  wordSet(`achieve affect allow appear argue become believe bring carry come confirm connect consist contain
  continue create depend describe emit employ enable exceed exclude exist expect explain fail find generate get give go grow
  help improve include indicate inhibit involve keep know lose make mean occur operate outnumber outperform own prefer prevent
  produce promote protect prove provide raise receive reduce remain rely represent require say see seem sell serve show spend
  suggest take tend think vary want`);
const DOUBLES_ITS_END = /^[^aeiou]*[aeiou][^aeiouwxy]$|(?:(?<!li|vo)mit|(?<!f)fer|cur|pel|trol|gret|quip)$/;
const NOT_PAST = wordSet('embed hatred hundred infrared naked sacred united');
const BEFORE_NOUN =
  wordSet(`a an the its their his her our my your no any each every some several many few more most less
  of in on at to for from by with without into over under between among per than as be been being having not newly well`);
const ADVERB =
  /^(?:\w{3,}ly|not|also|now|still|already|never|always|often|just|since|all|both|then|long|been|be|being)$/;
const WORD = /[\p{L}\d$][\p{L}\d'’%-]*(?:\.\d+%?)?/gu;

/** The English verbs that could head a clause, found by word lists. It misses many in the present tense. */
export function findVerbs(text: string): Verb[] {
  const verbs: Verb[] = [];
  let previous = '';
  let inVerbGroup = false;
  for (const match of text.matchAll(WORD)) {
    const word = match[0];
    if (ADVERB.test(word) && !BEFORE_NOUN.has(word)) continue;
    const end = match.index + word.length;
    const form =
      verbForm(word, previous.toLowerCase()) ??
      (standsAsVerb(word, previous, text.slice(end, end + 8)) ? 'present' : undefined);
    if (form && !inVerbGroup) verbs.push({ word, form, start: match.index, end });
    inVerbGroup = form === 'auxiliary' || (inVerbGroup && ADVERB.test(word));
    previous = word;
  }
  return verbs;
}

/** "rose" gives "risen". */
export function participleOfPast(past: string): string {
  return PARTICIPLE_OF_PAST.get(past) ?? past;
}

/** "rise" gives "risen", and "stop" gives "stopped". */
export function participleOfBase(base: string): string {
  const irregular = { have: 'had', do: 'done', read: 'read' }[base] ?? PARTICIPLE_OF_BASE.get(base);
  if (irregular) return irregular;
  if (DOUBLES_ITS_END.test(base)) return `${base}${base.at(-1)}ed`;
  return `${base.replace(/(?<=[^aeiou])y$/, 'i').replace(/e$/, '')}ed`;
}

export function isParticiple(word: string): boolean {
  return /^(?:been|had|done|proven|gotten)$/.test(word) || PARTICIPLES.has(word) || isRegularPast(word);
}

/** "carries" gives "carry". */
export function withoutThirdPerson(verb: string): string {
  if (/[^aeiou]ies$/.test(verb) && verb.length > 4) return `${verb.slice(0, -3)}y`;
  return verb.replace(/(?<=ss|sh|ch|x|zz|o|focus)es$|(?<!s)s$/, '');
}

function verbForm(word: string, previous: string): Verb['form'] | undefined {
  const afterDeterminer = BEFORE_NOUN.has(previous) || /[a-z]['’]s$/.test(previous);
  if (AUXILIARY.test(word)) return /^(?:to|the|a|their|his|her)$/.test(previous) ? undefined : 'auxiliary';
  if (afterDeterminer) return undefined;
  if (PARTICIPLE_OF_PAST.has(word) || isRegularPast(word)) return 'past';
  const base = withoutThirdPerson(word);
  if (!PRESENT.has(base)) return undefined;
  return base !== word || /^$|s$|^(?:i|we|you|they|people|children|women|men|police|staff|data|and)$/.test(previous)
    ? 'present'
    : undefined;
}

/** A word in -s that no list has is a verb after "she", or between a name and an object: "Ode runs the pier". */
function standsAsVerb(word: string, previous: string, after: string): boolean {
  if (!/^[a-z]+[^\Wsui]s$/.test(word) || /^(?:was|has|its|towards|besides|sometimes|perhaps|afterwards)$/.test(word))
    return false;
  if (/^(?:[Hh]e|[Ss]he|It)$/.test(previous)) return true;
  return /^\p{Lu}[\p{L}-]+$/u.test(previous) && !opensSentence(previous) && /^ (?:the|an?|its|his|her) /.test(after);
}

function isRegularPast(word: string): boolean {
  return /^(?:[a-z]+[a-df-z]ed|(?:dis)?agreed|freed|decreed|guaranteed)$/.test(word) && !NOT_PAST.has(word);
}
