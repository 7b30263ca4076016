import type { z } from 'zod';
import { decodeText } from '../../text/decode';
import type { Get } from '../client';
import type { Registration } from '../record';
import type { Services } from '../services';

export interface Lookups {
  get: Get;
  services: Services;
}

/** `unknown` is the service's own word that it has no such thing. `failed` says nothing about the thing. */
export type Answer<T> = { state: 'found'; value: T } | { state: 'unknown' } | { state: 'failed'; reason: string };

/** What a registry says of a work. */
export interface Work extends Omit<Registration, 'at' | 'exists'> {
  abstract?: string;
  /** The journal's version of a preprint. */
  publishedDoi?: string;
  pdfUrl?: string;
}

/** Five requests a second is the lowest rate that the services publish, but for arXiv. */
export const SERVICE_GAP_MS = 200;

export async function askForText(get: Get, url: string, accept: string, gapMs: number): Promise<Answer<string>> {
  const reply = await get(url, { accept, service: { gapMs } });
  if (!reply.ok) return { state: 'failed', reason: reply.reason };
  if (reply.status === 404) return { state: 'unknown' };
  if (reply.status < 300 || reply.status === 406) return { state: 'found', value: decodeText(reply.bytes) };
  return { state: 'failed', reason: `${reply.url.host} answered HTTP ${reply.status}. Try again later.` };
}

export async function askForJson<T>(get: Get, url: string, schema: z.ZodType<T>): Promise<Answer<T>> {
  const answer = await askForText(get, url, 'application/json', SERVICE_GAP_MS);
  if (answer.state !== 'found') return answer;
  const value = parseJson(answer.value, schema);
  return value === undefined ? unreadableReply(url) : { state: 'found', value };
}

export function parseJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function unreadableReply(url: string): Answer<never> {
  return { state: 'failed', reason: `the reply from ${new URL(url).host} could not be understood. Try again later.` };
}

/** The parameters that have a value, with the `?` if there are any. */
export function query(parameters: Record<string, string | undefined>): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
}

/** A DOI as a URL's path, with its slashes kept. */
export function doiPath(doi: string): string {
  return doi.split('/').map(encodeURIComponent).join('/');
}
