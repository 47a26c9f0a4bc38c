export type ErrorCode =
  | 'invalid'
  | 'forbidden'
  | 'uninvited'
  | 'notFound'
  | 'conflict'
  | 'storage'
  | 'cancelled'
  | 'internal'
  | 'offline';

/** A failure that the user can act on. Its message says what happened and what to do next. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode = 'invalid',
  ) {
    super(message);
    this.name = 'UserError';
  }
}
