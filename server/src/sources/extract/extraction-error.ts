import type { ExtractionFailure } from './extractor';

/** A fault that a format's reader can explain. The message follows the file's name. */
export class ExtractionError extends Error {
  constructor(
    readonly kind: ExtractionFailure['kind'],
    reason: string,
  ) {
    super(reason);
  }
}
