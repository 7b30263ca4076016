import { isScalar, parseDocument } from 'yaml';
import { z } from 'zod';
import { shiftSpan, type Span } from '../text/span';
import type { DraftProblem } from './draft';
import type { WrittenKey } from './mark';
import { findPandocKeys } from './pandoc-citations';

export interface FrontMatter {
  /** What stands between the fences, and where it starts in the draft. */
  yaml: { text: string; offset: number };
  /** Just after the closing fence's line. */
  end: number;
  /** `citeproof: { links: true }`. */
  linksAsCitations?: boolean;
  namesBibliography: boolean;
  nocite: WrittenKey[];
  problems: DraftProblem[];
}

// As in Pandoc, a blank line after the opening dashes makes them a rule, unless a field follows.
const OPENING =
  /^\ufeff?\s{0,20}?---[ \t]*(?:\r\n?|\n)(?=\s{0,200}(?:#|["']?[\p{L}_][^\s:]{0,80}(?: [\w-]+){0,2} ?:(?:\s|$)|\{|---))/u;
const LONGEST_CHECKED = 20_000;
const ownSettings = z.strictObject({ links: z.boolean().optional() }).nullish();

export function readFrontMatter(text: string): FrontMatter | undefined {
  const yaml = locateYaml(text);
  if (!yaml) return undefined;
  const fields = text.slice(yaml.start, yaml.end);
  return {
    yaml: { text: fields, offset: yaml.start },
    end: yaml.fenceEnd,
    namesBibliography: /^["']?(?:bibliography|references)["']? ?:/m.test(fields),
    nocite: nociteKeys(fields, yaml.start),
    ...readOwnSettings(fields, yaml.start),
  };
}

/** Hugo and Zola fence theirs with `+++`. It holds no prose, and nothing is read from it. */
export function endOfTomlFrontMatter(text: string): number | undefined {
  return /^\ufeff?\+{3}[ \t]*[\r\n][^]{0,20000}?(?<=[\r\n])\+{3}[ \t]*(?:\r\n?|\n|$)/.exec(text)?.[0].length;
}

function locateYaml(text: string): (Span & { fenceEnd: number }) | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = /^(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|$)/gm;
  closing.lastIndex = start;
  const fence = closing.exec(text);
  return fence ? { start, end: fence.index, fenceEnd: closing.lastIndex } : undefined;
}

/** One top-level field with its value. The rest may hold thousands of references, so it is left unparsed. */
export function findField(fields: string, name: 'citeproof' | 'nocite'): Span | undefined {
  const start = new RegExp(`^${name} ?:`, 'm').exec(fields)?.index;
  if (start === undefined) return undefined;
  const rest = fields.slice(start, start + LONGEST_CHECKED);
  const field = rest.slice(0, /[\r\n][^\s-]/.exec(rest)?.index).trimEnd();
  return { start, end: start + field.length };
}

function nociteKeys(fields: string, offset: number): WrittenKey[] {
  const field = findField(fields, 'nocite');
  return field ? findPandocKeys(fields.slice(field.start, field.end), offset + field.start) : [];
}

function readOwnSettings(fields: string, offset: number): Pick<FrontMatter, 'linksAsCitations' | 'problems'> {
  const field = findField(fields, 'citeproof');
  if (!field) return { problems: [] };
  const document = parseDocument(fields.slice(field.start, field.end));
  const links = document.getIn(['citeproof', 'links'], true);
  // Pandoc reads YAML 1.1, where these words are booleans.
  if (isScalar(links) && /^(?:yes|no|on|off)$/i.test(String(links.value))) {
    links.value = /^(?:yes|on)$/i.test(String(links.value));
  }
  const settings = z.object({ citeproof: ownSettings }).safeParse(document.errors.length > 0 ? null : toData(document));
  if (settings.success) return { linksAsCitations: settings.data.citeproof?.links, problems: [] };
  const message =
    'The front matter’s "citeproof" field was not understood. Write "citeproof: { links: true }" or remove it.';
  return { problems: [{ code: 'bad-front-matter', span: shiftSpan(field, offset), message }] };
}

function toData(document: ReturnType<typeof parseDocument>): unknown {
  try {
    return document.toJS();
  } catch {
    // An alias that leads nowhere, or to too much, is only found now.
    return null;
  }
}
