import { bind } from '../call.js';
import { Resource } from '../handle.js';

const bound = new Map<string, (...values: unknown[]) => unknown>();

/** The handle of a C++ class of `distributed`. Its code has been loaded by the time that one exists. */
export abstract class StateMachine extends Resource {
  /** @internal */
  protected call<Result>(method: string, ...values: unknown[]): Result {
    if (!bound.has(method)) bound.set(method, bind(`distributed.${method}`));
    return bound.get(method)?.(this, ...values) as Result;
  }
}
