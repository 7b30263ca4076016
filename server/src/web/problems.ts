import type { WebTarget } from '../sources/resolution';
import { contentWords } from '../text/words';
import type { CitedWork, WebProblem } from './api';
import { describeFailure } from './reading';
import { dayOf, type Notice, type Registration, type WebRecord } from './record';
import { canonicalTarget, nameOf, type Identifier } from './targets';

const RETRACTIONS: Record<string, string> = {
  retraction: 'was retracted',
  withdrawal: 'was withdrawn',
  removal: 'was removed by its publisher',
};
const CONCERNS: Record<string, string> = {
  partial_retraction: 'was retracted in part',
  expression_of_concern: 'is under an expression of concern',
};
const CORRECTION = /^(correction|erratum|corrigendum|addendum|clarification)$/;
/** Of the shorter title's words, the share that the longer must have too. */
const TITLE_OVERLAP = 0.7;

/** What is wrong with the fetching of a target, which is given as the writer wrote it. */
export function fetchProblems(written: WebTarget, { lastFetch, snapshot }: WebRecord): WebProblem[] {
  const target = canonicalTarget(written);
  if (snapshot?.preprint) {
    const message = `${nameOf(target)} is checked against an open preprint, whose figures may differ from the published paper's. Attach the published paper to check against that.`;
    return [{ code: 'preprint-copy', message }];
  }
  if (lastFetch?.outcome !== 'dead' || written.kind !== 'url' || target.kind !== 'url') return [];
  const kept = snapshot ? `Claims are checked against the snapshot of ${dayOf(snapshot.retrieved)}, but ` : '';
  const copy = lastFetch.archived;
  return [
    {
      code: 'dead-link',
      message: kept + describeFailure(target, lastFetch),
      archived: copy && { url: written.url, archivedUrl: copy.url, date: copy.date },
    },
  ];
}

export function registryProblems(id: Identifier, registration: Registration, entry: CitedWork['entry']): WebProblem[] {
  const name = nameOf(id);
  if (!registration.exists) {
    const message = `${name} does not exist (looked up ${dayOf(registration.at)}). Check it against the work itself.`;
    return [{ code: 'unknown-doi', message }];
  }
  return [noticeProblem(name, registration.notices), mismatch(id, registration, entry)].filter((found) => !!found);
}

/** The gravest notice that still stands. */
function noticeProblem(name: string, notices: Notice[]): WebProblem | undefined {
  const reinstated = notices.filter(({ type }) => type === 'reinstatement');
  const standing = notices.filter(({ date }) => !reinstated.some((later) => date && later.date && later.date >= date));
  const tell = ({ date, doi }: Notice, what: string): string =>
    `${name} ${what}${date ? ` (${date})` : ''}.${doi ? ` The notice is doi:${doi}.` : ''}`;

  const retraction = standing.find(({ type }) => Object.hasOwn(RETRACTIONS, type));
  if (retraction) {
    const mend = 'Cite another source, or sign this off if the draft tells the reader so.';
    return { code: 'retracted', message: `${tell(retraction, RETRACTIONS[retraction.type]!)} ${mend}` };
  }
  const mend = 'Check that what you cite still stands.';
  const concern = standing.find(({ type }) => Object.hasOwn(CONCERNS, type));
  if (concern) return { code: 'expression-of-concern', message: `${tell(concern, CONCERNS[concern.type]!)} ${mend}` };
  const correction = notices.findLast(({ type }) => CORRECTION.test(type));
  return correction && { code: 'corrected', message: `${tell(correction, 'was corrected')} ${mend}` };
}

function mismatch(id: Identifier, { titles, years }: Registration, entry: CitedWork['entry']): WebProblem | undefined {
  const title = entry?.title;
  if (title && titles.length > 0 && !titles.some((registered) => maySharePaper(registered, title))) {
    const message = `${nameOf(id)} is registered as “${titles[0]}”, but the entry's title is “${title}”. Mend whichever is wrong.`;
    return { code: 'doi-mismatch', message };
  }
  const year = Number(/\b\d{4}\b/.exec(entry?.date ?? '')?.[0]);
  // A journal's issue may follow the online date by a year, and a preprint by several.
  const latest = Math.max(...years) + (id.kind === 'arxiv' ? 3 : 1);
  if (years.length > 0 && (year < Math.min(...years) - 1 || year > latest)) {
    const message = `${nameOf(id)} was published in ${years[0]}, but the entry says ${year}. Mend whichever is wrong.`;
    return { code: 'doi-mismatch', message };
  }
  return undefined;
}

/** Letter case, punctuation and a dropped subtitle make no difference. Titles in two scripts cannot be compared. */
function maySharePaper(first: string, second: string): boolean {
  const isLatin = (title: string): boolean => !/(?![\p{Script=Latin}\p{Script=Greek}])\p{L}/u.test(title);
  if (isLatin(first) !== isLatin(second)) return true;
  const [a, b] = [new Set(contentWords(first)), new Set(contentWords(second))];
  return [...a].filter((word) => b.has(word)).length >= TITLE_OVERLAP * Math.min(a.size, b.size);
}
