/** The work could not be done. The message names the cause and the mend, and is shown without a stack trace. */
export class UserError extends Error {
  override readonly name = 'UserError';
}
