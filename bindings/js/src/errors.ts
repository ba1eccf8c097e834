/** More may be added. `stale` is for something that was disposed or removed, and `value` for a bad argument. */
export type ErrorCode = 'null' | 'stale' | 'size' | 'value' | 'file' | 'read_only' | 'memory' | 'not_ready';

/** In the order of the C API's `surefoot_code`, from 1. */
export const reasons = [
  'invalid_value',
  'not_found',
  'cannot_read',
  'cannot_write',
  'bad_format',
  'unsupported',
  'over_limit',
] as const;

/** The kind of fault behind an error, such as why a file could not be loaded. More may be added. */
export type ErrorReason = (typeof reasons)[number];

/** After one of these nothing has changed, unless memory ran out. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly reason: ErrorReason = code === 'memory' ? 'over_limit' : 'invalid_value',
  ) {
    super(message);
  }
}

/** The index of a word in one of the C API's enumerations. */
export function numberOf<Word extends string>(word: Word, choices: readonly Word[], argument: string): number {
  const number = choices.indexOf(word);
  if (number < 0) throw new SurefootError('value', `${argument}: must be ${choices.join(', ')}, and not ${word}`);
  return number;
}
