import type { Span } from '../../text/span';

/** One `@type{key, …}`, with its fields still in LaTeX and their names in lower case. */
export interface BibtexRecord {
  type: string;
  key: string;
  keySpan: Span;
  span: Span;
  fields: Map<string, string>;
}

export interface BibtexFault {
  key?: string;
  span: Span;
  message: string;
}

/** A record ends, at the latest, where a line starts the next one. So a brace left open costs only its own record. */
export function scanBibtex(text: string): { records: BibtexRecord[]; faults: BibtexFault[] } {
  const records: BibtexRecord[] = [];
  const faults: BibtexFault[] = [];
  const strings = new Map<string, string>();
  const opening = /%.*|@[ \t]*([a-z]{1,40})\s{0,40}([{(])/gi;
  const nextLine = /^[ \t]{0,40}@[a-z]{1,40}[ \t]{0,40}[{(]/gim;
  let limit = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    if (!match[1]) continue;
    if (limit < opening.lastIndex) {
      nextLine.lastIndex = opening.lastIndex;
      limit = nextLine.exec(text)?.index ?? text.length;
    }
    const type = match[1].toLowerCase();
    if (type === 'comment' || type === 'preamble') {
      opening.lastIndex = closingBrace(text, opening.lastIndex, limit) ?? limit;
      continue;
    }
    const reader = new RecordReader(text, opening.lastIndex, limit, strings);
    const fault = reader.read(type !== 'string', match[2] === '{' ? '}' : ')');
    opening.lastIndex = fault ? limit : reader.at;
    const { key, keySpan, fields } = reader;
    if (fault) faults.push({ key: key || undefined, ...fault });
    else if (type === 'string') for (const [name, value] of fields) strings.set(name, value);
    else records.push({ type, key, keySpan, fields, span: { start: match.index, end: reader.at } });
  }
  return { records, faults };
}

const BLANK = /(?:\s+|%.*)*/y;
const KEY = /[^\s,{}=]*/y;
const KEY_IN_PARENTHESES = /[^\s,{}=)]*/y;
const NAME = /[^\s,{}()="#%]*/y;
// Strings that are built from each other could otherwise double at every line.
const MAX_VALUE_CHARACTERS = 1_000_000;

class RecordReader {
  key = '';
  keySpan: Span = { start: 0, end: 0 };
  readonly fields = new Map<string, string>();

  constructor(
    private readonly text: string,
    public at: number,
    private readonly limit: number,
    private readonly strings: Map<string, string>,
  ) {}

  read(hasKey: boolean, closer: string): BibtexFault | undefined {
    if (hasKey) {
      this.key = this.take(closer === '}' ? KEY : KEY_IN_PARENTHESES);
      this.keySpan = { start: this.at - this.key.length, end: this.at };
      if (this.skip('=')) this.key = '';
      if (!this.key) return { span: this.keySpan, message: 'it has no key' };
      if (this.skip(closer)) return undefined;
      if (!this.skip(','))
        return { span: this.keySpan, message: 'a comma must follow the key, which can hold no space' };
    }
    for (let last = this.keySpan; ;) {
      while (this.skip(','));
      if (this.skip(closer)) return undefined;
      if (this.at >= this.limit) return { span: last, message: `a closing ${closer} is missing` };
      const name = this.take(NAME);
      last = { start: this.at - name.length, end: this.at + (name ? 0 : 1) };
      if (!name || !this.skip('=')) return { span: last, message: 'a field such as title = {…} is expected here' };
      const value = this.value();
      if (value === undefined) return { span: last, message: `the braces or quotes of "${name}" are not closed` };
      if (!this.fields.has(name.toLowerCase())) this.fields.set(name.toLowerCase(), value);
    }
  }

  private value(): string | undefined {
    let value = '';
    do {
      let end: number | undefined;
      if (this.skip('{')) end = closingBrace(this.text, this.at, this.limit);
      else if (this.skip('"')) end = closingQuote(this.text, this.at, this.limit);
      else {
        const name = this.take(NAME);
        value += this.strings.get(name.toLowerCase()) ?? name;
        continue;
      }
      if (end === undefined) return undefined;
      value += this.text.slice(this.at, end);
      this.at = end + 1;
    } while (value.length < MAX_VALUE_CHARACTERS && this.skip('#'));
    return value;
  }

  private skip(character: string): boolean {
    this.advance(BLANK);
    if (this.at >= this.limit || this.text[this.at] !== character) return false;
    this.at++;
    return true;
  }

  private take(pattern: RegExp): string {
    this.advance(BLANK);
    const start = this.at;
    this.advance(pattern);
    return this.text.slice(start, this.at);
  }

  private advance(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    pattern.test(this.text);
    this.at = Math.min(pattern.lastIndex, this.limit);
  }
}

// BibTeX counts a brace after a backslash and Biber does not, so files of both kinds exist.
function closingBrace(text: string, from: number, limit: number): number | undefined {
  return closerAtTopLevel(text, from, limit, '}', /\\[^]|[{}]/g) ?? closerAtTopLevel(text, from, limit, '}', /[{}]/g);
}

function closingQuote(text: string, from: number, limit: number): number | undefined {
  return closerAtTopLevel(text, from, limit, '"', /\\[^]|[{}"]/g);
}

function closerAtTopLevel(
  text: string,
  from: number,
  limit: number,
  closer: string,
  marks: RegExp,
): number | undefined {
  let depth = 0;
  marks.lastIndex = from;
  for (let mark = marks.exec(text); mark && mark.index < limit; mark = marks.exec(text)) {
    if (mark[0] === closer && depth === 0) return mark.index;
    if (mark[0] === '{') depth++;
    else if (mark[0] === '}') depth--;
  }
  return undefined;
}
