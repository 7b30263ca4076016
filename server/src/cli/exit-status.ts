export const EXIT = {
  /** Publishable, or the command did all that it was asked. */
  ok: 0,
  /** Not publishable, or the command left something undone. */
  problems: 1,
  couldNotRun: 2,
} as const;

export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];
