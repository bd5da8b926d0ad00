// Wrappers for synchronous code: `scope` frees its tensors, `noGrad` turns off the recording of gradients, and
// `autocast` turns on mixed precision.
import { bind } from './call.js';
import { fail } from './error.js';
import { type Handle, scopes, tensorsIn } from './handle.js';

/** The dtype of `autocast`, or null where it is off. */
export type AutocastDType = 'float16' | 'bfloat16' | null;

const enterScope = bind('host.enter_scope');
const leaveScope = bind('host.leave_scope');
const gradEnabled = bind<boolean>('is_grad_enabled');
const setMode = bind('set_grad_enabled');
const autocastDtype = bind<AutocastDType>('get_autocast_dtype');
const setAutocastDtype = bind('set_autocast_dtype');

/** @internal */
export function refuseAsync(caller: string, body: unknown): void {
  if (typeof body !== 'function') fail(`${caller}: it takes a function`);
  if (Object.prototype.toString.call(body).startsWith('[object Async')) {
    fail(`${caller}: it cannot take an async function, as it would end at the first await; await outside it`);
  }
}

/** Runs `body`, and frees every tensor made inside, except those that it returns or passes to `keep`. */
export function scope<T>(body: () => T): T {
  refuseAsync('scope', body);
  enterScope();
  const made: Handle[] = [];
  let result: T | undefined;
  scopes.push(made);
  try {
    result = body();
    return result;
  } finally {
    scopes.pop();
    close(made, tensorsIn(result));
  }
}

function close(made: Handle[], returned: Set<Handle>): void {
  const survivors: Handle[] = [];
  for (const handle of made) {
    if (returned.has(handle)) survivors.push(handle);
    else if (!handle.kept) handle.dispose();
  }
  try {
    leaveScope();
  } catch (error) {
    for (const handle of survivors) if (!handle.kept) handle.dispose();
    throw error;
  }
  for (const handle of survivors) handle.track();
}

/** Whether ops record what `backward` needs. */
export const isGradEnabled = (): boolean => gradEnabled();

/** Sets whether ops record what `backward` needs. */
export function setGradEnabled(enabled: boolean): void {
  setMode(enabled);
}

function withMode<T>(caller: string, enabled: boolean, body: () => T): T {
  refuseAsync(caller, body);
  const previous = gradEnabled();
  setMode(enabled);
  try {
    return body();
  } finally {
    setMode(previous);
  }
}

/** Runs `body` without recording what `backward` needs. */
export const noGrad = <T>(body: () => T): T => withMode('noGrad', false, body);

/** Runs `body` and records what `backward` needs, also inside `noGrad`. */
export const enableGrad = <T>(body: () => T): T => withMode('enableGrad', true, body);

/** The dtype of the innermost `autocast`, or null if there is none or it is off. */
export const getAutocastDtype = (): AutocastDType => autocastDtype();

/**
 * Runs `body` in mixed precision: products, convolutions and attention convert their inputs to `dtype`, and ops that
 * need the range, such as losses, convert theirs to float32. A `dtype` of null turns an enclosing `autocast` off.
 */
export function autocast<T>(dtype: AutocastDType, body: () => T): T {
  refuseAsync('autocast', body);
  const previous = autocastDtype();
  setAutocastDtype(dtype);
  try {
    return body();
  } finally {
    setAutocastDtype(previous);
  }
}
