import type { Clock } from '../ports';
import {
  DOCUMENT_FORMATS,
  type DocumentFormat,
  type ExtractedDocument,
  type Extraction,
  type Extractor,
} from '../sources/extract/extractor';
import { formatOfName } from '../sources/file-format';
import { decodeText, looksBinary } from '../text/decode';
import { sha256 } from '../text/hash';
import { parseUrl } from '../text/url';
import { countWords } from '../text/words';
import type { Get, GetRequest, NoReply, Reply } from './client';
import { readPageSigns, type PageSigns } from './page-signs';
import type { LastFetch, Snapshot } from './record';
import { wallOn, type Wall } from './walls';

export type Attempt = { ok: true; snapshot: Snapshot } | FailedAttempt;

export interface FailedAttempt {
  ok: false;
  outcome: Exclude<LastFetch['outcome'], 'saved'>;
  /** A clause that gives the cause, then the mend. */
  reason: string;
  noReply?: NoReply['kind'];
}

export interface PageFetcher {
  get: Get;
  extractor: Extractor;
  clock: Clock;
}

const ATTACH = 'Open it in a browser, save the page, and attach the saved copy.';
const REPLACE = 'Cite another address, or attach a saved copy.';
const WALLS: Record<Wall, FailedAttempt> = {
  'bot-check': failure('blocked', `the site answered with a bot check. ${ATTACH}`),
  paywall: failure('blocked', `the article is behind a paywall. ${ATTACH}`),
  'sign-in': failure('blocked', `the site asks the reader to sign in. ${ATTACH}`),
  consent: failure('blocked', `the site asks for consent to cookies first. ${ATTACH}`),
  'needs-scripts': failure('blocked', `the page shows its text only to a browser that runs its scripts. ${ATTACH}`),
  'not-found': failure('dead', `the site says that the page was not found. ${REPLACE}`),
};
// 999 is what some social networks answer to anything but a browser.
const BLOCKING_STATUSES = new Set([401, 402, 403, 406, 418, 429, 451, 999]);
const MEDIA_TYPES: [RegExp, DocumentFormat][] = [
  [/html/, 'html'],
  [/pdf/, 'pdf'],
  [/wordprocessingml/, 'docx'],
  [/csv/, 'csv'],
  [/tab-separated/, 'tsv'],
  [/vtt|subrip/, 'transcript'],
];
const FORWARDINGS = 3;
const FORWARDING_PAGE_WORDS = 60;
const SIGNS_BYTES = 3 * 1024 * 1024;
/** A journal's page with fewer words than this shows the abstract, and not the paper. */
const SHORTEST_PAPER_WORDS = 900;

/** The text at an address, or why there is none. What stands in an article's place is never taken for it. */
export async function fetchPage(address: string, fetcher: PageFetcher, request?: GetRequest): Promise<Attempt> {
  for (let forwardings = 0; forwardings <= FORWARDINGS; forwardings++) {
    const reply = await fetcher.get(address, forwardings === 0 ? request : undefined);
    if (!reply.ok) return { ...failure('failed', reply.reason), noReply: reply.kind };
    const format = formatOf(reply);
    const charset = /charset="?([\w-]+)/i.exec(reply.headers.get('content-type') ?? '')?.[1];
    const signs =
      format === 'html' ? readPageSigns(decodeText(reply.bytes.subarray(0, SIGNS_BYTES), charset)) : undefined;
    const refusal = refusalIn(reply, signs) ?? (sentHome(address, reply.url) ? SENT_HOME : undefined);
    if (refusal) return refusal;

    const extraction = format
      ? await fetcher.extractor.extract({ bytes: reply.bytes, format, charset })
      : plainText(reply, charset);
    const text = extraction.ok ? extraction.document.text : '';
    const wall = signs && wallOn(signs, text);
    if (signs?.forwardsTo && wall !== 'bot-check' && countWords(text.slice(0, 2000)) < FORWARDING_PAGE_WORDS) {
      address = parseUrl(signs.forwardsTo, reply.url)?.href ?? '';
      continue;
    }
    if (wall) return WALLS[wall];
    // A page that its scripts fill in comes as a title alone.
    if (signs && (extraction.ok ? isOnlyTitle(extraction.document) : extraction.kind === 'empty')) return EMPTY_PAGE;
    if (!extraction.ok) return failure('unreadable', `it ${extraction.reason}`);
    const abstractOnly = signs !== undefined && (signs.scholarly || signs.doi !== undefined) && !isWholePaper(text);
    const retrieved = fetcher.clock.now().toISOString();
    const snapshot = { ...extraction.document, retrieved, url: reply.url.href, hash: sha256(text), doi: signs?.doi };
    return { ok: true, snapshot: abstractOnly ? { ...snapshot, abstractOnly } : snapshot };
  }
  return failure('failed', `it keeps forwarding to other pages. ${ATTACH}`);
}

const SENT_HOME = failure('dead', `it now leads to the site's front page. ${REPLACE}`);
const EMPTY_PAGE = failure('unreadable', `the page has no text without its scripts. ${ATTACH}`);

export function failure(outcome: FailedAttempt['outcome'], reason: string): FailedAttempt {
  return { ok: false, outcome, reason };
}

export function isWholePaper(text: string): boolean {
  return countWords(text.slice(0, 20 * SHORTEST_PAPER_WORDS)) >= SHORTEST_PAPER_WORDS;
}

function isOnlyTitle({ text, title }: ExtractedDocument): boolean {
  return text.trim() === title?.trim();
}

function refusalIn({ status, headers }: Reply, signs: PageSigns | undefined): FailedAttempt | undefined {
  const answered = `the server answered HTTP ${status}.`;
  if (headers.has('cf-mitigated') || headers.has('x-amzn-waf-action')) return WALLS['bot-check'];
  if (status === 200 || status === 203) return undefined;
  if (status === 404 || status === 410) return failure('dead', `${answered} ${REPLACE}`);
  if (status === 429) return failure('blocked', `${answered} Fetch again later, or attach a saved copy.`);
  if (BLOCKING_STATUSES.has(status)) return failure('blocked', `${answered} ${ATTACH}`);
  if (signs && wallOn(signs, '') === 'bot-check') return WALLS['bot-check'];
  return failure('failed', `${answered} Try again later, or attach a saved copy.`);
}

// Sites that have dropped an article often send its readers to the front page, with a status of success.
function sentHome(address: string, final: URL): boolean {
  const asked = new URL(address);
  const isFront = (url: URL): boolean =>
    /^\/([a-z]{2}(-[a-z]{2})?\/?)?((index|home|default)(\.\w+)?\/?)?$/i.test(url.pathname);
  const site = (url: URL): string => url.host.replace(/^www\./, '');
  return site(asked) === site(final) && !isFront(asked) && isFront(final) && !/\d/.test(final.search);
}

/** Servers often mislabel files, so the content speaks first, then the declared type, then the address. */
function formatOf({ bytes, headers, url }: Reply): DocumentFormat | undefined {
  const start = Buffer.from(bytes.subarray(0, 1024)).toString('latin1');
  if (/^\s*%PDF-/.test(start)) return 'pdf';
  if (/^[^<]{0,20}<(!doctype html|html|head)\b/i.test(start)) return 'html';
  const type = headers.get('content-type')?.split(';')[0]?.toLowerCase() ?? '';
  const named = formatOfName(url.pathname);
  return MEDIA_TYPES.find(([pattern]) => pattern.test(type))?.[1] ?? DOCUMENT_FORMATS.find((known) => known === named);
}

function plainText({ bytes, headers }: Reply, charset: string | undefined): Extraction {
  const type = headers.get('content-type')?.split(';')[0] ?? '';
  const text = /^(image|audio|video)\//i.test(type) ? undefined : decodeText(bytes, charset);
  if (text === undefined || looksBinary(text)) {
    const reason = 'is not a page, a PDF, a Word file, a table or text. Attach its text, or a transcript.';
    return { ok: false, kind: 'damaged', reason };
  }
  if (text.trim() === '') return { ok: false, kind: 'empty', reason: `is empty. ${REPLACE}` };
  return { ok: true, document: /json|xml|yaml/i.test(type) ? { text, layout: 'lines' } : { text } };
}
