/** The kinds of error, in the order of the C ABI's statuses. */
export const ERROR_KINDS = ['invalid_argument', 'out_of_range', 'out_of_memory', 'device', 'format', 'io'] as const;

/** What went wrong, for callers that treat some failures differently. */
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** The one error that everygrad throws. The library stays usable after it. */
export class EverygradError extends Error {
  override readonly name = 'EverygradError';

  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Throws an `invalid_argument` error. */
export function fail(message: string): never {
  throw new EverygradError('invalid_argument', message);
}

/** Throws if `rest`, the remainder of a destructured options object, has any key. */
export function refuseUnknown(caller: string, rest: object): void {
  for (const name of Object.keys(rest)) fail(`${caller}: unknown argument "${name}"`);
}
