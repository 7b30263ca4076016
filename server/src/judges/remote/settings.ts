import { z } from 'zod';

export const REMOTE_JUDGE_NAMES = ['valen', 'openai', 'systemone', 'chat', 'claude'] as const;
export type RemoteJudgeName = (typeof REMOTE_JUDGE_NAMES)[number];

export const judgeUrlSchema = z
  .string()
  .trim()
  .refine(
    isBareAddress,
    "Give the judge's base address, such as http://127.0.0.1:8080/v1, with no password, query or fragment in it.",
  );

/** Which judge, where. It may come only from the user's own settings or flags, never from a project. */
export const judgeChoiceSchema = z.object({
  name: z.enum(REMOTE_JUDGE_NAMES),
  url: judgeUrlSchema.optional(),
  model: z.string().trim().min(1).optional(),
});
export type JudgeChoice = z.output<typeof judgeChoiceSchema>;

const dollars = z.number().nonnegative();

/** Dollars for a million tokens. */
const priceSchema = z.object({ input: dollars, output: dollars.default(0) });
export type Price = z.output<typeof priceSchema>;

const domainSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d-]+(\.[a-z\d-]+)*(\/\S*)?$/, 'Give a domain with no scheme, such as example.org.');

/** What all remote judges share. Like the choice of a judge, these are the user's alone. */
export const remoteSettingsSchema = z.object({
  /** How often a generative judge is asked about each claim. */
  samples: z.int().min(1).max(9).default(1),
  /** Left out, these three depend on the service. */
  timeoutSeconds: z.number().positive().max(3600).optional(),
  concurrency: z.int().min(1).max(64).optional(),
  requestsPerMinute: z.int().min(1).optional(),
  /** The longest reply of a generative judge, its hidden reasoning included. */
  maxOutputTokens: z.int().min(16).default(4096),
  /** By model id. They are laid over the built-in prices. */
  prices: z.record(z.string(), priceSchema).default({}),
  /** Dollars for one web search. */
  searchPrice: dollars.default(0.01),
  /** Dollars for one run. */
  budget: dollars.optional(),
  /** Counts what would be sent, and sends nothing. */
  dryRun: z.boolean().default(false),
  /** An absolute path. */
  replayFile: z.string().min(1).optional(),
  replayMode: z.enum(['auto', 'only', 'off']).default('auto'),
  /** The web search keeps to these. None means anywhere. */
  allowedDomains: z.array(domainSchema).default([]),
  /** The most searches, and the most page fetches, for one claim. */
  maxSearches: z.int().min(1).max(50).default(3),
});
export type RemoteSettings = z.output<typeof remoteSettingsSchema>;

function isBareAddress(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const url = new URL(text);
  return /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
}
