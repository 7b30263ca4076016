import type { Assertion } from '../draft/claim';
import type { JudgeFailure } from '../judges/judge';
import type { RemoteJudge, SearchHit } from '../judges/remote/remote-judge';
import type { Source } from '../sources/source';
import type { Verdict } from '../verdict/verdict';
import { failureOf, passes, type Assess } from './checks';

const MAX_PAGES_READ = 6;
const MAX_FOUND = 3;

export interface WebSearchOptions {
  judge: RemoteJudge;
  /** Fetches from this machine, under the same guards as any cited address. `undefined` if the page cannot be read. */
  readPage: (url: string) => Promise<Source | undefined>;
  assess: Assess;
  signal?: AbortSignal;
}

export interface WebFindings {
  ok: true;
  /** Each was a search result, was fetched by us, and supports the claim in the verdict of our own judge. */
  found: (SearchHit & { verdict: Verdict })[];
}

/** `cited` are the sources that the claim cites now. None of their text is sent. */
export async function findOnWeb(
  claim: Assertion,
  cited: readonly Pick<Source, 'key' | 'url' | 'confidential'>[],
  { judge, readPage, assess, signal }: WebSearchOptions,
): Promise<WebFindings | JudgeFailure> {
  const secret = cited.find((source) => source.confidential);
  if (secret) {
    const message = `Source "${secret.key}" is confidential, so this claim goes to no search.`;
    return { ok: false, kind: 'confidential', message };
  }
  if (!judge.searchWeb)
    return { ok: false, kind: 'not-allowed', message: 'Only the judge "claude" can search the web.' };

  const search = await judge.searchWeb(claim, signal);
  if (!search.ok) return search;

  const findings: WebFindings = { ok: true, found: [] };
  let failure: JudgeFailure | undefined;
  const fresh = search.hits.filter(({ url }) => !cited.some((source) => source.url === url));
  for (const { url, title } of fresh.slice(0, MAX_PAGES_READ)) {
    signal?.throwIfAborted();
    const page = await readPage(url);
    if (!page) continue;
    const verdict = await assess(claim, [page]);
    if (passes(verdict)) findings.found.push({ url, title: page.title ?? title, verdict });
    else failure ??= failureOf(verdict);
    if (findings.found.length === MAX_FOUND) break;
  }
  return findings.found.length === 0 && failure ? failure : findings;
}
