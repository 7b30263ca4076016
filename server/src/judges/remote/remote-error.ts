import type { z } from 'zod';
import type { JudgeFailure } from '../judge';

/** A failure on its way up to the judge's door, where `asFailure` turns it into a value. */
export class RemoteError extends Error {
  constructor(
    readonly kind: JudgeFailure['kind'],
    message: string,
    /** Whether every further request of this run would fail in the same way. */
    readonly haltsRun = false,
  ) {
    super(message);
  }
}

/** Rejects only when the signal is aborted. */
export async function asFailure<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T | JudgeFailure> {
  signal?.throwIfAborted();
  try {
    return await work();
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof RemoteError) return { ok: false, kind: error.kind, message: error.message };
    return { ok: false, kind: 'unavailable', message: `The judge failed: ${String(error)}` };
  }
}

export function badReply(fault: string): RemoteError {
  return new RemoteError('bad-reply', `The judge's reply ${fault}. Check again, or try another model.`);
}

export function refusal(): RemoteError {
  return new RemoteError(
    'refused',
    'The judge declined to answer. Try another judge, or have an editor sign this off.',
  );
}

export function cutShort(): RemoteError {
  return new RemoteError(
    'bad-reply',
    "The judge's reply was cut short. Allow more output tokens, or try another model.",
  );
}

export function parseReply<Schema extends z.ZodType>(schema: Schema, reply: unknown): z.output<Schema> {
  const parsed = schema.safeParse(reply);
  if (parsed.success) return parsed.data;
  const issue = parsed.error.issues[0];
  throw badReply(`is not in the expected form (${issue?.path.join('.') || 'the whole'}: ${issue?.message})`);
}

/** `undefined` if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
