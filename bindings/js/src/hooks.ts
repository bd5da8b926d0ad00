// Hooks on modules whose `forward` is called from TypeScript, and the handles of those that C++ holds.
import { bind } from './call.js';
import { fail } from './error.js';
import type { Handle } from './handle.js';
import type { Module } from './module.js';
import { refuseAsync } from './scope.js';
import type { Tensor } from './tensor.js';

/** What registering a hook returns. */
export interface RemovableHandle {
  /** Unregisters the hook. It may be called again. */
  remove(): void;
}

/** Takes a module and its arguments. A tensor or an array that it returns replaces them. */
export type ForwardPreHook<Owner> = (module: Owner, inputs: [Tensor, ...unknown[]]) => unknown;
/** Takes a module, its arguments and its result. A tensor or an array that it returns replaces the result. */
export type ForwardHook<Owner, Output> = (module: Owner, inputs: [Tensor, ...unknown[]], output: Output) => unknown;

const removeHook = bind('host.remove_hook');

/** @internal */
export const removable = (handle: Handle): RemovableHandle => ({ remove: () => removeHook(handle) });

type Hook = (module: never, inputs: never, output: never) => unknown;
type Lists = Record<'before' | 'after', Set<{ hook: Hook }>>;
const lists = new WeakMap<Module, Lists>();

/** An arrow function may return a count or a map by the way, which must not replace anything. */
const isReplacement = (value: unknown): boolean =>
  Array.isArray(value) ||
  (typeof value === 'object' && value !== null && ('pointer' in value || value.constructor === Object));

/** Gives a module a `forward` of its own, which runs the hooks around the old one. */
function intercept(module: Module): Lists {
  const forward: unknown = Reflect.get(module, 'forward');
  if (typeof forward !== 'function') fail(`${module.$label()}: it has no forward, so it takes no hook`);
  const own: Lists = { before: new Set(), after: new Set() };
  const run = (hook: Hook, ...values: unknown[]): unknown => Reflect.apply(hook, undefined, [module, ...values]);
  const value = (...values: unknown[]): unknown => {
    let inputs = values;
    for (const { hook } of [...own.before]) {
      const result = run(hook, inputs);
      if (isReplacement(result)) inputs = Array.isArray(result) ? result : [result];
    }
    let output: unknown = forward.apply(module, inputs);
    for (const { hook } of [...own.after]) {
      const result = run(hook, inputs, output);
      if (isReplacement(result)) output = result;
    }
    return output;
  };
  Object.defineProperty(module, 'forward', { value, configurable: true, writable: true });
  lists.set(module, own);
  return own;
}

/** @internal */
export function addHook(module: Module, when: keyof Lists, hook: Hook): RemovableHandle {
  refuseAsync(when === 'before' ? 'registerForwardPreHook' : 'registerForwardHook', hook);
  const list = (lists.get(module) ?? intercept(module))[when];
  const entry = { hook };
  list.add(entry);
  return { remove: () => void list.delete(entry) };
}
