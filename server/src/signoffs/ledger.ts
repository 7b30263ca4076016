import { contentWords } from '../text/words';
import type { StoredSignOff } from './store';

/** Above this share of common words, a claim is taken for a rewording of a signed claim that has gone. */
const REWORDING = 0.5;
const NONE: readonly StoredSignOff[] = [];

/** The sign-offs that may belong to one draft. */
export interface Ledger {
  /** The files of the draft's own. */
  paths: string[];
  /** The latest first. Only that one decides. */
  of(id: string): readonly StoredSignOff[];
  /** For each claim that seems to be a signed claim reworded, by its id, the sign-off that it left behind. */
  leftBehind(claims: readonly Worded[]): Map<string, StoredSignOff>;
  /** The same for the draft's findings of one code. */
  leftBehindBy(code: string, findings: readonly Worded[]): Map<string, StoredSignOff>;
}

interface Worded {
  id: string;
  text: string;
}

/** `inherited` are those of drafts that no longer exist, which a renamed draft takes with it. */
export function createLedger(own: readonly StoredSignOff[], inherited: readonly StoredSignOff[]): Ledger {
  const byId = new Map<string, StoredSignOff[]>();
  for (const signOff of [...own, ...inherited]) byId.set(signOff.id, [...(byId.get(signOff.id) ?? []), signOff]);
  const deciding = own.filter((signOff) => byId.get(signOff.id)?.[0] === signOff);
  const rewordingsByCode = new Map<string | undefined, Rewordings>();

  function leftBehindBy(code: string | undefined, present: readonly Worded[]): Map<string, StoredSignOff> {
    const gone = new Map(deciding.filter(({ finding }) => finding === code).map((signOff) => [signOff.id, signOff]));
    if (gone.size > 0) for (const { id } of present) gone.delete(id);
    if (gone.size === 0) return new Map();
    const known = rewordingsByCode.get(code);
    const rewordings = known?.signature === [...gone.keys()].join() ? known : createRewordings([...gone.values()]);
    rewordingsByCode.set(code, rewordings);

    const best = new Map<StoredSignOff, { id: string; likeness: number }>();
    for (const { id, text } of present) {
      const match = byId.has(id) ? undefined : rewordings.of(id, text);
      if (match && match.likeness > (best.get(match.signOff)?.likeness ?? 0)) {
        best.set(match.signOff, { id, likeness: match.likeness });
      }
    }
    return new Map([...best].map(([signOff, { id }]) => [id, signOff]));
  }

  return {
    paths: own.map(({ path }) => path),
    of: (id) => byId.get(id) ?? NONE,
    leftBehind: (claims) => leftBehindBy(undefined, claims),
    leftBehindBy,
  };
}

interface Rewordings {
  /** The ids of the sign-offs that it chooses among. */
  signature: string;
  of(id: string, text: string): Rewording | undefined;
}

interface Rewording {
  signOff: StoredSignOff;
  likeness: number;
}

function createRewordings(gone: StoredSignOff[]): Rewordings {
  const candidates = gone.map((signOff) => ({ signOff, words: new Set(contentWords(signOff.text)) }));
  const known = new Map<string, Rewording | undefined>();

  function nearest(text: string): Rewording | undefined {
    const words = [...new Set(contentWords(text))];
    let best: Rewording | undefined;
    for (const { signOff, words: signed } of candidates) {
      const likeness = (2 * words.filter((word) => signed.has(word)).length) / (words.length + signed.size);
      if (likeness > (best?.likeness ?? REWORDING)) best = { signOff, likeness };
    }
    return best;
  }

  return {
    signature: gone.map(({ id }) => id).join(),
    of(id, text) {
      if (!known.has(id)) known.set(id, nearest(text));
      return known.get(id);
    },
  };
}
