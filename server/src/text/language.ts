import { wordSet } from './word-set';

// The commonest small words of each side, leaving out those that both sides use.
const ENGLISH = wordSet(`the of and to that is was for with by on at from it its this are were has have had be been not
  as but they their he she his her which who will would than more said or we`);
const OTHER_LATIN =
  wordSet(`le la les des du un une est sont dans pour qui que sur au aux avec pas ont été ce cette se ses par de en
  el los las del una por con para es y fue más su sus como il di che della delle dei gli nel nella è sono da na não uma em ao os foi dos
  der die das und ist nicht ein eine einen den dem mit von zu zum zur im auf für sind wurde wurden um sich hat haben bei aus auch
  het een van zijn niet op voor werd naar och att är som på av med til af er det ikke har inte w z się nie jest że od
  ve bir bu için ile yang dan dari dengan untuk pada ini ja oli että az és hogy și în cu của và là các được`);

/**
 * Whether an English model can read this. It goes by script and by small words, because statistical detectors guess
 * wildly on one short sentence. Text with no sign either way, such as a row of names and figures, counts as English.
 */
export function isEnglish(text: string): boolean {
  const words = text.match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}])+/gu) ?? [];
  // A Greek letter in "TNF-α" is a symbol.
  const otherScript = words.filter((word) => !/\p{Script=Latin}|^[\p{Script=Greek}µ]$/u.test(word)).length;
  const english = words.filter((word) => ENGLISH.has(word.toLowerCase())).length;
  if (otherScript > (words.length - otherScript) * (english > 0 ? 1 : 0.25)) return false;

  // A capital marks a name, such as Los Angeles, unless it only opens the text.
  const common = words.filter((word, i) => i === 0 || word === word.toLowerCase());
  const foreign = common.filter((word, i) => OTHER_LATIN.has(word.toLowerCase()) || (i > 0 && isAccented(word))).length;
  return foreign < 2 || foreign <= 2 * english;
}

function isAccented(word: string): boolean {
  return /[À-ɏḀ-ỿ]/.test(word);
}
