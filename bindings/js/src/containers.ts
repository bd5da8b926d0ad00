// Modules that only hold others. Each item is an ordinary field.
import { fail } from './error.js';
import { type Layer, Module } from './module.js';
import type { Tensor } from './tensor.js';

/** Modules named "0", "1" and so on. */
export class ModuleList<Item extends Module = Layer> extends Module {
  [index: number]: Item;

  constructor(modules: Iterable<Item> = []) {
    super();
    this.extend(modules);
  }

  get length(): number {
    let count = 0;
    while (count in this) count++;
    return count;
  }

  /** The module at `index`, which counts from the end if it is negative. Throws if there is none. */
  at(index: number): Item {
    return (
      this[index < 0 ? index + this.length : index] ??
      fail(`${this.$label()}: there is no item ${index} among ${this.length}`)
    );
  }

  /** Adds a module at the end. */
  append(module: Item): this {
    if (!(module instanceof Module)) fail(`${this.$label()}: item ${this.length} is not a module`);
    this[this.length] = module;
    return this;
  }

  /** Adds modules at the end. */
  extend(modules: Iterable<Item>): this {
    for (const module of [...modules]) this.append(module);
    return this;
  }

  *[Symbol.iterator](): Generator<Item> {
    for (let i = 0; i in this; i++) yield this[i] as Item;
  }
}

/** Modules named "0", "1" and so on, each of which takes the output of the one before. */
export class Sequential extends ModuleList {
  constructor(...modules: Layer[]) {
    super(modules);
  }

  forward(input: Tensor): Tensor {
    let output = input;
    for (const module of this) output = module.forward(output);
    return output;
  }
}

/** Modules by name. */
export class ModuleDict<Item extends Module = Layer> extends Module {
  constructor(modules: Record<string, Item> | Iterable<readonly [string, Item]> = {}) {
    super();
    for (const [key, module] of Symbol.iterator in modules ? modules : Object.entries(modules)) this.set(key, module);
  }

  has(key: string): boolean {
    return Object.hasOwn(this, key) && Reflect.get(this, key) instanceof Module;
  }

  /** The module of that name. Throws if there is none. */
  get(key: string): Item {
    return this.has(key) ? (Reflect.get(this, key) as Item) : fail(`ModuleDict: "${key}" is not in it`);
  }

  /** Adds a module, or replaces the one of that name. */
  set(key: string, module: Item): this {
    if (!(module instanceof Module)) fail(`ModuleDict: "${key}" is not a module`);
    if (!/^[^.]+$/.test(key) || (key in this && !this.has(key))) {
      fail(`ModuleDict: a name must not be empty, hold a dot or be that of a method: "${key}"`);
    }
    return Object.assign(this, { [key]: module });
  }

  /** Removes a module, and says whether it was there. */
  delete(key: string): boolean {
    return this.has(key) && Reflect.deleteProperty(this, key);
  }

  keys(): string[] {
    return this.entries().map(([key]) => key);
  }

  values(): Item[] {
    return this.children() as Item[];
  }

  entries(): [string, Item][] {
    return this.namedChildren() as [string, Item][];
  }
}
