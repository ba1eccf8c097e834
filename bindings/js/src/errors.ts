/** More may be added. `stale` is for something that was disposed or removed, and `value` for a bad argument. */
export type ErrorCode = 'null' | 'stale' | 'size' | 'value' | 'file' | 'read_only' | 'memory' | 'not_ready';

/** After one of these nothing has changed, unless memory ran out. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** The place of a word in one of the C API's enumerations. */
export function numberOf<Word extends string>(word: Word, choices: readonly Word[], argument: string): number {
  const number = choices.indexOf(word);
  if (number < 0) throw new SurefootError('value', `${argument}: must be ${choices.join(', ')}, and not ${word}`);
  return number;
}
