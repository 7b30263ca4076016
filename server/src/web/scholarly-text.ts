import { sha256 } from '../text/hash';
import { findOpenCopies, type OpenCopies } from './lookup/open-copies';
import { doiPath, SERVICE_GAP_MS, type Lookups, type Work } from './lookup/service-request';
import { failure, fetchPage, isWholePaper, type Attempt, type PageFetcher } from './page';
import type { Snapshot } from './record';
import type { Identifier } from './targets';

/** The best text of a registered work: an open copy, else the publisher's page, else the abstract. */
export async function fetchScholarlyText(id: Identifier, work: Work, run: PageFetcher & Lookups): Promise<Attempt> {
  const open: OpenCopies =
    id.kind === 'doi'
      ? await findOpenCopies(id.doi, run)
      : { copies: work.pdfUrl ? [{ url: work.pdfUrl, preprint: false }] : [] };
  const attempts = open.copies.map(({ url, preprint }) => ({ preprint, fetch: () => fetchPage(url, run) }));
  const resolver = id.kind === 'doi' ? `${run.services.doi}/${doiPath(id.doi)}` : undefined;
  if (resolver) {
    const request = { accept: 'text/html', service: { gapMs: SERVICE_GAP_MS } };
    attempts.push({ preprint: false, fetch: () => fetchPage(resolver, run, request) });
  }

  let last: Attempt = failure('blocked', 'no open copy was found. Attach a copy of the paper.');
  let landingPage: Snapshot | undefined;
  for (const { preprint, fetch } of attempts) {
    last = await fetch();
    if (!last.ok && last.noReply === 'postponed') return last;
    if (!last.ok) continue;
    const { snapshot } = last;
    if (snapshot.pages || isWholePaper(snapshot.text))
      return described({ ...snapshot, preprint: preprint || undefined }, work);
    landingPage = snapshot;
  }

  const text = work.abstract || open.abstract;
  if (!text) return landingPage ? described({ ...landingPage, abstractOnly: true }, work) : last;
  const url = id.kind === 'doi' ? `https://doi.org/${doiPath(id.doi)}` : `https://arxiv.org/abs/${id.id}`;
  return described(
    { text, hash: sha256(text), url, retrieved: run.clock.now().toISOString(), abstractOnly: true },
    work,
  );
}

// The registry knows a paper's title and date better than its PDF does.
function described(snapshot: Snapshot, work: Work): Attempt {
  return {
    ok: true,
    snapshot: {
      ...snapshot,
      doi: undefined,
      title: work.titles[0] ?? snapshot.title,
      authors: work.authors ?? snapshot.authors,
      publisher: work.publisher ?? snapshot.publisher,
      date: work.date ?? snapshot.date,
    },
  };
}
