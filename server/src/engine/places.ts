import type { CitedSource } from '../findings/finding';
import type { Entry } from '../sources/entry';
import type { Source } from '../sources/source';
import { createLineIndex, type LineIndex, type Position } from '../text/line-index';
import type { Evidence } from '../verdict/verdict';
import type { Location, ReportedEvidence, SourceSummary } from './report';
import type { Surroundings } from './surroundings';

const TOP: Position = { line: 0, character: 0 };

/** Adds where each passage can be opened. */
export function placeEvidence(
  evidence: readonly Evidence[],
  cited: readonly CitedSource[],
  surroundings: Surroundings,
): ReportedEvidence[] {
  return evidence.map((one) => {
    const { resolution, entry = surroundings.catalogue.definitionsOf(one.source)[0] } =
      cited.find(({ key }) => key === one.source) ?? {};
    const source = resolution?.ok ? resolution.source : undefined;
    if (source?.path === undefined) return { ...one, location: entry && placeInEntry(one.quote, entry, surroundings) };
    const { path, firstLine } = source;
    if (firstLine === undefined) return { ...one, location: { path, range: { start: TOP, end: TOP } } };
    const { start, end } = linesOf(source).rangeOf(one);
    const inFile = ({ line, character }: Position): Position => ({ line: line + firstLine - 1, character });
    return {
      ...one,
      line: start.line + firstLine,
      location: { path, range: { start: inFile(start), end: inFile(end) } },
    };
  });
}

const summaries = new WeakMap<CitedSource, SourceSummary>();

export function summariseCited(cited: CitedSource, surroundings: Surroundings): SourceSummary {
  let summary = summaries.get(cited);
  if (!summary) {
    const { key, entry, resolution } = cited;
    const source = resolution?.ok ? resolution.source : undefined;
    const { title, authors, date, url, confidential } = source ?? entry ?? {};
    const place = entry && surroundings.locate(entry.definedIn, entry.keySpan);
    summary = { key, title, authors, date, url, path: source?.path, confidential, entry: place };
    summaries.set(cited, summary);
  }
  return summary;
}

/** The quote itself where the entry spells it the same, and else the key. */
function placeInEntry(quote: string, entry: Entry, surroundings: Surroundings): Location {
  const at = surroundings.textOf(entry.definedIn).slice(entry.span.start, entry.span.end).indexOf(quote);
  const start = entry.span.start + at;
  return surroundings.locate(entry.definedIn, at < 0 ? entry.keySpan : { start, end: start + quote.length });
}

const lineIndexes = new WeakMap<Source, LineIndex>();

function linesOf(source: Source): LineIndex {
  const lines = lineIndexes.get(source) ?? createLineIndex(source.text);
  lineIndexes.set(source, lines);
  return lines;
}
