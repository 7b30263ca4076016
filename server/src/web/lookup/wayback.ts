import { z } from 'zod';
import type { LastFetch } from '../record';
import { askForJson, query, type Lookups } from './service-request';

const availabilitySchema = z.object({
  archived_snapshots: z.object({
    closest: z
      .object({
        available: z.boolean(),
        status: z.string(),
        timestamp: z.string().regex(/^\d{14}$/),
        url: z.url({ protocol: /^https?$/ }),
      })
      .optional(),
  }),
});

/** The Wayback Machine's copy of a page that is nearest to a day or a year, if it has a good one. */
export async function findArchivedCopy(url: string, near: string, lookups: Lookups): Promise<LastFetch['archived']> {
  const timestamp = near.replace(/\D/g, '').slice(0, 8);
  const address = `${lookups.services.wayback}/wayback/available${query({ url, timestamp })}`;
  const answer = await askForJson(lookups.get, address, availabilitySchema);
  const closest = answer.state === 'found' ? answer.value.archived_snapshots.closest : undefined;
  if (!closest?.available || closest.status !== '200') return undefined;
  const date = z.iso.date().safeParse(closest.timestamp.replace(/^(\d{4})(\d\d)(\d\d).*/, '$1-$2-$3')).data;
  const secure = closest.url.replace(/^http:(?=\/\/web\.archive\.org\/)/, 'https:');
  // It goes into a Markdown link, which a bracket would end.
  const linkable = new URL(secure).href.replaceAll('(', '%28').replaceAll(')', '%29');
  return date === undefined ? undefined : { url: linkable, date };
}

/** A Wayback address is read in its form without the archive's banner. Any other stays as it is. */
export function withoutArchiveBanner(url: string): string {
  return url.replace(/^(https?:\/\/[^/]+\/web\/\d{14})(?=\/https?:)/, '$1id_');
}
