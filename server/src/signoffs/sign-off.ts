import { z } from 'zod';
import type { Source } from '../sources/source';
import { STATUSES, type Evidence, type Status } from '../verdict/verdict';
import { digestOfSource, fingerprintOf, fingerprintSchema } from './fingerprint';

export const SIGN_OFF_VERSION = 1;

export const signOffSchema = z.object({
  version: z.literal(SIGN_OFF_VERSION),
  /** From the project's folder, with forward slashes. */
  draft: z.string(),
  id: z.string().min(1),
  /** The finding's code. A claim has none. */
  finding: z.string().optional(),
  text: z.string(),
  standalone: z.string().optional(),
  cites: z.array(z.string()),
  status: z.enum(STATUSES).optional(),
  conflict: z.boolean(),
  decision: z.enum(['accept', 'reject']),
  by: z.string().min(1),
  at: z.iso.datetime({ offset: true }),
  reason: z.string().optional(),
  /** What the signer saw. The words of a confidential source are left out. */
  passages: z.array(z.object({ source: z.string(), quote: z.string().optional(), fingerprint: fingerprintSchema })),
  /** Where no passage was shown: each cited source's digest, or null if it had no text. */
  sources: z.array(z.object({ source: z.string(), sha256: z.string().nullable() })),
});

/** A person's decision on one claim or finding, with what it was made on. */
export type SignOff = z.infer<typeof signOffSchema>;

/** A claim or a finding, as it stands now. */
export interface Signable {
  id: string;
  finding?: string;
  text: string;
  standalone?: string;
  status?: Status;
  /** Whether its evidence conflicts with it. */
  conflict: boolean;
  evidence: readonly Evidence[];
  /** What it cites. `source` is missing where there is no text, or where nothing needed it and it is `unread`. */
  cited: readonly { key: string; source?: Source; unread: boolean }[];
}

export function makeSignOff(
  { evidence, cited, ...subject }: Signable,
  decision: Pick<SignOff, 'draft' | 'decision' | 'by' | 'at' | 'reason'>,
): SignOff {
  const isOpen = (key: string): boolean => cited.some(({ source }) => source?.key === key && !source.confidential);
  return {
    version: SIGN_OFF_VERSION,
    ...decision,
    ...subject,
    cites: cited.map(({ key }) => key),
    passages: evidence.map(({ source, quote }) => ({
      source,
      quote: isOpen(source) ? quote : undefined,
      fingerprint: fingerprintOf(quote),
    })),
    sources:
      evidence.length > 0
        ? []
        : cited.map(({ key, source }) => ({ source: key, sha256: source ? digestOfSource(source) : null })),
  };
}
