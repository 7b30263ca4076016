import { raised } from '../extract/raised';

/** Maps a command such as `\pm` to its character, which may differ between text and maths. */
export type LatexSymbols = Record<string, string | { text?: string; math?: string } | undefined>;

const ACCENTS: Record<string, string> = {
  '`': '\u0300',
  "'": '\u0301',
  '^': '\u0302',
  '~': '\u0303',
  '=': '\u0304',
  u: '\u0306',
  '.': '\u0307',
  '"': '\u0308',
  r: '\u030a',
  H: '\u030b',
  v: '\u030c',
  d: '\u0323',
  c: '\u0327',
  k: '\u0328',
  b: '\u0331',
};

const ACCENTED = /\\([`'^~=."]|[urHvdckb](?![a-zA-Z])) ?(?:\{(?:\\([ij]) ?|(\p{L}))\}|\\([ij])\b ?|(\p{L}))/gu;
// As in Pandoc, "$5 and $6" is money, not maths.
const MATHS = /(?<!\\)\$(?! )([^$]{1,300})(?<![ \\])\$(?!\d)|(?<!\\)\$(\\[a-zA-Z]{1,20}|[<>=~+-])\$/g;
const MARKUP = /\\([a-zA-Z]+) ?|\\([^])|---?|``|''|~(?!\d)|(?<=\S)~|[{}]/g;
const PUNCTUATION: Record<string, string> = { '--': '–', '---': '—', '``': '“', "''": '”', '~': ' ' };
const SPACES = new Set([' ', ',', ';', ':', '\\', 'par', 'newline', 'quad']);
const FONTS =
  /^(?:text(?:it|bf|sc|rm|sf|tt|up|normal|subscript)?|emph|em|it|bf|sc|rm|math(?:rm|it|bf|sf|cal|bb)|mkbib\w+)$/;

/** The plain text of a bibliography's field. */
export function latexToText(latex: string, symbols: LatexSymbols): string {
  return latex
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(ACCENTED, (_, accent: string, ...letters: (string | undefined)[]) => {
      return (letters.find(Boolean)! + ACCENTS[accent]!).normalize('NFC');
    })
    .replace(MATHS, (_, formula?: string, symbol?: string) => `{${withRaisedParts(formula ?? symbol!)}}`)
    .replace(/\\textsuperscript\{([^{}]{1,20})\}/g, (_, text: string) => raised(text))
    .replace(MARKUP, (mark, word?: string, sign?: string) => {
      const name = word ?? sign;
      if (name === undefined) return PUNCTUATION[mark] ?? '';
      if (SPACES.has(name)) return ' ';
      if (sign) return '-/!@'.includes(sign) ? '' : sign;

      const symbol = FONTS.test(name) ? '' : (symbols[`\\${name}`] ?? symbols[`\\${name}{}`]);
      return (typeof symbol === 'object' ? (symbol.text ?? symbol.math) : symbol) ?? (name.endsWith('TeX') ? name : '');
    })
    .trim();
}

function withRaisedParts(formula: string): string {
  return formula
    .replace(/\^\{?\\circ\}?/g, '°')
    .replace(/\^(?:\{([\d+-]+)\}|(\d))/g, (_, braced?: string, digit?: string) => raised(braced ?? digit!))
    .replace(/\\[a-zA-Z]+(?= )/g, '$&{}');
}
