import { z } from 'zod';
import { judgeUrlSchema, REMOTE_JUDGE_NAMES, remoteSettingsSchema } from '../judges/remote/settings';
import { thresholdsSchema } from '../verdict/thresholds-schema';

export const JUDGE_NAMES = ['local', ...REMOTE_JUDGE_NAMES] as const;
export type JudgeName = (typeof JUDGE_NAMES)[number];

/** An editor's form holds a setting that is not set as an empty string or null. */
function unlessBlank<T extends z.ZodType>(
  schema: T,
): z.ZodType<z.output<T> | undefined, z.input<T> | null | undefined> {
  return z.preprocess(
    (value: z.input<T> | null | undefined) => (value === '' || value === null ? undefined : value),
    schema.optional(),
  );
}

const text = unlessBlank(z.string()).optional();
const address = unlessBlank(judgeUrlSchema).optional();
const remote = remoteSettingsSchema.shape;

/** The user's own settings, flags and environment. Nothing in a draft or a project can set these. */
export const settingsSchema = z.object({
  judge: z.enum(JUDGE_NAMES).default('local'),
  judgeUrl: address,
  judgeModel: text,
  escalateTo: unlessBlank(z.enum(JUDGE_NAMES)).optional(),
  /** With a local first judge, `judgeUrl` and `judgeModel` stand in for these two. */
  escalateUrl: address,
  escalateModel: text,
  /** When false, the stronger judge is asked only about a claim that the user sends to it. */
  escalateAutomatically: z.boolean().default(true),
  /** How many times a generative judge is asked. Answers that disagree escalate. */
  samples: remote.samples,
  timeoutSeconds: unlessBlank(remote.timeoutSeconds).optional(),
  concurrency: unlessBlank(remote.concurrency).optional(),
  requestsPerMinute: unlessBlank(remote.requestsPerMinute).optional(),
  maxOutputTokens: remote.maxOutputTokens,
  /** The replay file's absolute path. */
  replay: text,
  replayMode: remote.replayMode,
  /** Dollars that one run may spend. */
  budget: unlessBlank(remote.budget).optional(),
  prices: remote.prices,
  searchPrice: remote.searchPrice,
  searchDomains: remote.allowedDomains,
  searchMaxUses: remote.maxSearches,

  profile: z.enum(['default', 'thorough']).default('default'),
  /** An ONNX NLI model: a repository on the hub, or a folder. */
  model: text,
  multilingualModel: text,
  /** Where downloaded models lie. It wins over CITEPROOF_MODEL_DIR. */
  modelFolder: text,
  idleMinutes: z.number().positive().default(5),
  /** A project's configuration wins over these, so that a team sees the same verdicts. */
  thresholds: thresholdsSchema.prefault({}),
  /** Whether verdicts are read from the disk and written to it. */
  cache: z.boolean().default(true),

  allowedFolders: z.array(z.string()).default([]),
  allowedHosts: z.array(z.string()).default([]),
  /** Whether a fetch may ask the DOI services and the Wayback Machine. */
  lookup: z.boolean().default(true),
  /** More places to look for `<key>.pdf`. */
  sourceFolders: z.array(z.string()).default([]),
  /** It wins over HTTPS_PROXY. */
  proxy: text,
  linksAsCitations: z.boolean().default(false),
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingsInput = z.input<typeof settingsSchema>;
