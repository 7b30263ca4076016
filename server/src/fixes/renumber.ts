import type { Replacement } from '../text/span';

const ITEM = /^([ >]*)(\d{1,9})[.)][ \t]/;

/** Closes the gaps that deleted lines leave in numbered lists. A list that did not count up, "1. 1. 1.", stays as it is. */
export function renumberItems(text: string, deletions: readonly Replacement[]): Replacement[] {
  const edits: Replacement[] = [];
  /** By indent, for each list that has lost an item: the number that its next item has, and the one that it should have. */
  const lists = new Map<number, { written: number; due: number }>();
  const lines = /^.+/gm;
  for (const [index, { span }] of deletions.entries()) {
    const until = deletions[index + 1]?.span.start ?? text.length;
    lines.lastIndex = span.start;
    for (let line = lines.exec(text); line && line.index < until; line = lines.exec(text)) {
      const isDeleted = line.index < span.end;
      if (!isDeleted && lists.size === 0) break;
      const [, lead = /^[ >]*/.exec(line[0])?.[0] ?? '', digits] = ITEM.exec(line[0]) ?? [];
      if (lead === line[0]) continue;
      const list = lists.get(lead.length);
      for (const indent of lists.keys()) if (indent >= lead.length) lists.delete(indent);
      if (digits === undefined) continue;
      const number = Number(digits);
      const due = list?.written === number ? list.due : number;
      if (isDeleted || due !== number) lists.set(lead.length, { written: number + 1, due: isDeleted ? due : due + 1 });
      const start = line.index + lead.length;
      if (!isDeleted && due !== number) edits.push({ span: { start, end: start + digits.length }, text: String(due) });
    }
  }
  return edits;
}
