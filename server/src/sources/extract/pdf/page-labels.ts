/** A page number as it stands on a page. */
export interface PrintedNumber {
  value: number;
  roman: boolean;
}

/**
 * The labels that the file declares, unless they only count its pages. Otherwise the numbers that are printed,
 * carried on to the pages that show none. Pages before page 1 get small Roman numerals.
 */
export function pageLabels(declared: string[] | null, printed: (PrintedNumber | undefined)[]): string[] {
  if (declared?.some((label, i) => label && label !== String(i + 1))) {
    return printed.map((_, i) => declared[i]?.trim() || String(i + 1));
  }
  const firstArabic = printed.findIndex((number) => number && !number.roman);
  let anchor = firstArabic;
  return printed.map((number, page) => {
    if (number?.roman) return romanOf(number.value);
    if (number) anchor = page;
    const value = anchor < 0 ? page + 1 : printed[anchor]!.value + page - anchor;
    return value >= 1 ? String(value) : romanOf(page + 1);
  });
}

const NUMERALS = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });
const ROMAN_VALUES = new Map(Array.from({ length: 99 }, (_, i) => [romanOf(i + 1), i + 1]));

export function readNumber(text: string): PrintedNumber | undefined {
  if (/^\d{1,5}$/.test(text)) return { value: Number(text), roman: false };
  const value = ROMAN_VALUES.get(text.toLowerCase());
  return value === undefined ? undefined : { value, roman: true };
}

function romanOf(value: number): string {
  const numeral = NUMERALS.find(([, worth]) => worth <= value);
  return numeral ? numeral[0] + romanOf(value - numeral[1]) : '';
}
