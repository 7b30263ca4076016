import { wordSet } from './word-set';

/**
 * - `leading`: something always follows it ("Dr.", "e.g.").
 * - `numbering`: a number follows it, unless it is an ordinary word at the end of a sentence ("No.", "Jan.").
 * - `ambiguous`: a capital may follow it in mid-sentence ("U.S. Senate").
 * - `trailing`: it ends the sentence if a capital follows ("etc.").
 */
export type AbbreviationKind = 'leading' | 'numbering' | 'ambiguous' | 'trailing';

const LEADING =
  wordSet(`Mr Mrs Ms Mx Dr Drs Prof Profs Messrs Mme Mlle Rev Revd Fr Hon Rt Sen Sens Rep Reps Gov Govs Pres Gen
  Lt Col Maj Capt Cmdr Adm Sgt Cpl Pvt Brig Det Insp Supt Cllr Atty Amb Asst Mt Ft vs Vs v e.g E.g i.e I.e eg ie cf Cf viz
  approx Approx incl excl esp Fig Figs Eq Eqs Eqn Suppl Supp`);
const NUMBERING =
  wordSet(`no nos nr p pp vol vols ch chap chaps sec secs sect para paras art arts fig figs tab tbl eq eqs eqn ref
  refs pt pts ca c est ver rev op col cols fol ll n nn ext tel rs avg max min jan feb mar apr jun jul aug sep sept oct nov
  dec mon tue tues wed thu thur thurs fri`);
const AMBIGUOUS =
  wordSet(`al St Sts Jr Sr Inc Ltd Co Corp Bros Plc Dept Univ Assn Assoc Inst Govt Ave Blvd Rd Hwy Esq ed eds Ed Eds
  trans ibid Ibid cit Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla
  Ore Pa Tenn Tex Va Vt Wash Wis Wyo Proc Natl Acad Sci Int Intl Am Soc Med Biol Chem Phys Res sp spp subsp var sq cu`);
const TRAILING = wordSet('etc');
// After these a single capital is a label, not somebody's initial.
const LETTERED =
  /(?:°\s?|\d ?|\b(?:vitamin|hepatitis|influenza|appendix|annex|plan|type|group|class|grade|phase|stage|series|section|part|table|figure|option|model|category|war|generation|gen) )[A-Z]$/i;

const SENTENCE_OPENERS =
  wordSet(`A About According Additionally After Again All Also Although Among An And Another Any As At
  Because Before Between Both But By Consequently Despite During Each Even Every Few Finally For From Further Furthermore
  He Hence Her Here His How However I If In Indeed Instead It Its Later Many Meanwhile More Moreover Most Much My Nearly Neither
  Nevertheless Next No None Nor Not Now Of On Once One Only Other Others Our Over Overall Several She Similarly Since So Some
  Still Such That The Their Then There Therefore These They This Those Though Thus To Today Under Unlike Until We What When
  Where Whether Which While Who Why With Within Without Yet You Your`);

/** `word` comes without its last stop. `textBefore` ends with it. */
export function abbreviationKind(word: string, textBefore = word): AbbreviationKind | undefined {
  if (LEADING.has(word)) return 'leading';
  if (/^\p{Lu}$/u.test(word)) return LETTERED.test(textBefore) ? 'trailing' : 'ambiguous';
  if (AMBIGUOUS.has(word) || /^(?:\p{L}{1,2}\.)+\p{L}$/u.test(word)) return 'ambiguous';
  if (NUMBERING.has(word.toLowerCase())) return 'numbering';
  return TRAILING.has(word) ? 'trailing' : undefined;
}

/** Whether the text begins with a word that has its capital only because it opens a sentence. */
export function opensSentence(text: string): boolean {
  const word = /^["“‘(]?(\p{Lu}\p{Ll}*)(?![\p{L}.-])/u.exec(text)?.[1];
  return word !== undefined && SENTENCE_OPENERS.has(word);
}
