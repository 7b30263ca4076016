import { opensSentence } from '../text/abbreviations';

/** A name such as "iPhone" stays as it is. */
export function capitalise(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Ll}*[\p{Lu}\d])/u, (letter) => letter.toUpperCase());
}

/** Only a word that is surely no name loses its capital. */
export function decapitalise(text: string): string {
  return opensSentence(text) && !/^I\b/.test(text) ? text.charAt(0).toLowerCase() + text.slice(1) : text;
}
