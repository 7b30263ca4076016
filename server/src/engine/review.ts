import { secondLook } from '../findings/hints/second-look';
import type { Source } from '../sources/source';
import type { Question } from './api';
import { readEntries } from './other-sources';
import type { Report } from './report';
import { checkedOf } from './reporter';

export async function sourceOf(report: Report, key: string): Promise<Source | undefined> {
  const { claims, surroundings } = checkedOf(report).loaded;
  const cited = claims.flatMap(({ basis }) => basis.sources).find((source) => source.key === key);
  // A hint may quote a source that the draft does not cite.
  return cited ?? (await readEntries(surroundings, surroundings.catalogue.definitionsOf(key)))[0];
}

/** A claim that an editor has signed has had its second look. */
export function questionsOn(report: Report): Question[] {
  if (!report.summary.publishable || report.quiet) return [];
  const greens = checkedOf(report).loaded.claims.flatMap(({ id, basis: { assertion, verdict, sources } }, index) => {
    const { signOff } = report.claims[index]!;
    return verdict?.status === 'supported' && (!signOff || signOff.lapsed)
      ? { id, text: assertion.text, verdict, sources }
      : [];
  });
  return secondLook(greens);
}
