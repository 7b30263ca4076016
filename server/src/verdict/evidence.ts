import type { SourceSpan } from '../judges/judge';
import type { LabelledSpan, Source } from '../sources/source';
import { overlaps, sliceSpan } from '../text/span';
import type { Evidence } from './verdict';

/** Quotes are cut from the source here and nowhere else. Spans that overlap become one, in the first one's place. */
export function quoteSpans(spans: readonly SourceSpan[], sources: readonly Source[]): Evidence[] {
  const merged: SourceSpan[] = [];
  for (const { source, start, end } of spans) {
    const twin = merged.find((other) => other.source === source && overlaps(other, { start, end }));
    if (twin) [twin.start, twin.end] = [Math.min(twin.start, start), Math.max(twin.end, end)];
    else merged.push({ source, start, end });
  }
  return merged.flatMap((span) => {
    const source = sources.find(({ key }) => key === span.source);
    const quote = source && sliceSpan(source.text, span);
    if (!quote) return [];
    const labelIn = (labels?: LabelledSpan[]): string | undefined => labels?.find((one) => overlaps(one, span))?.label;
    const [page, time] = [labelIn(source.pages), labelIn(source.times)];
    return [
      {
        source: span.source,
        quote,
        start: span.start,
        end: span.start + quote.length,
        ...(page && { page }),
        ...(time && { time }),
      },
    ];
  });
}
