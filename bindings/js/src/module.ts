// The base of all models. A module is a proxy that intercepts assignments to its fields, so that it can keep their
// tensors alive. Its parameters and children are found by reading its fields each time.
import { bind } from './call.js';
import type { Device } from './device.js';
import { fail } from './error.js';
import { holders } from './handle.js';
import { addHook, type ForwardHook, type ForwardPreHook, type RemovableHandle } from './hooks.js';
import { type DType, Tensor } from './tensor.js';

/** Tensors by name. */
export type StateDict = Record<string, Tensor>;

/** What `loadStateDict` takes. */
export interface LoadOptions {
  /** Whether a missing or unexpected key is an error. The default is true. */
  strict?: boolean;
  /** Maps each key of the source to the module's key. An empty result drops the entry. */
  rename?: (key: string) => string;
}

/** The keys that a non-strict load skipped. */
export interface IncompatibleKeys {
  missingKeys: string[];
  unexpectedKeys: string[];
}

const native = {
  newLeaf: bind<Tensor>('host.new_leaf'),
  id: bind<number>('host.tensor_id'),
  zeroGrad: bind('host.zero_grad'),
  moveTo: bind('host.move_to'),
  convertTo: bind('host.convert_to'),
  summary: bind<string>('host.summary'),
  load: bind<IncompatibleKeys>('nn.load_state_dict'),
};

/** @internal In place of an option, makes a Parameter or a Buffer take over the given handle without copying. */
export const ADOPT = Symbol('adopt') as never;

/** What parameters and buffers have in common. */
export abstract class State extends Tensor {
  /** @internal */
  override get isState(): boolean {
    return true;
  }
}

/** A tensor that is trained when a module holds it. It starts with the values of `data`. */
export class Parameter extends State {
  /** Distinguishes a parameter from other tensors, also for the type checker. */
  get isParameter(): true {
    return true;
  }

  constructor(data: Tensor, requiresGrad: boolean | { requiresGrad?: boolean } = true) {
    super((requiresGrad === ADOPT ? data : native.newLeaf(data, requiresGrad)).$release());
  }
}

/** State that is not trained. It starts with the values of `data`. A persistent one is part of the state dict. */
export class Buffer extends State {
  /** @internal */ persistent: boolean;

  constructor(data: Tensor, persistent: boolean | { persistent?: boolean } = true) {
    super((persistent === ADOPT ? data : native.newLeaf(data, false)).$release());
    this.persistent = (typeof persistent === 'object' ? persistent.persistent : persistent) !== false;
  }
}

/** The proxies of the arrays in fields. They intercept assignments as a module does. */
const heldArrays = new WeakSet<object>();
/** How many fields hold each module. */
const parents = new WeakMap<Module, number>();
const disposed = new WeakSet<Module>();

const heldIn = (value: unknown): (Tensor | Module)[] =>
  [value].flat(8).filter((item) => item instanceof Tensor || item instanceof Module);

/** Changes the number of fields that hold `item`, and returns whether it is now unreferenced. */
function changeCount(item: Tensor | Module, change: number): boolean {
  if (item instanceof Module) {
    const count = (parents.get(item) ?? 0) + change;
    parents.set(item, count);
    return count === 0;
  }
  item.holders += change;
  return item.holders === 0 && !item.owned;
}

function hold(item: Tensor | Module): void {
  if (item instanceof Tensor && item.pointer === 0) fail('a module cannot hold a tensor that has been disposed');
  changeCount(item, 1);
  if (item instanceof Tensor) item.watch();
  if (item instanceof State && !item.kept) item.owned = false;
}

/** A tensor removed from a field may still be in use, so it is left to the current scope, like a new tensor. */
function release(item: Tensor | Module): void {
  if (!changeCount(item, -1) || item instanceof Module) return;
  item.owned = true;
  item.kept = false;
  item.track();
}

/** A node in the linked list of mode changes. The tail is empty, so nothing is retained unless a checkpoint holds a node. */
interface ModeChange {
  module?: { training: boolean };
  next?: ModeChange;
}
let nextModeChange: ModeChange = {};

/** @internal Returns a function that runs a body with each module's `training` as it is now, for a checkpoint. */
export function rememberModes(): <Result>(body: () => Result) => Result {
  const first = nextModeChange;
  return (body) => {
    const last = nextModeChange;
    // A mode has two values, so flipping it once for each change undoes the changes, and later does them again.
    const flip = () => {
      for (let at: ModeChange | undefined = first; at?.module && at !== last; at = at.next) {
        at.module.training = !at.module.training;
      }
    };
    flip();
    try {
      return body();
    } finally {
      flip();
    }
  };
}

const trackFields: ProxyHandler<object> = {
  defineProperty(target, key, descriptor) {
    if (typeof key === 'symbol' || !('value' in descriptor)) return Reflect.defineProperty(target, key, descriptor);
    const old: unknown = Object.getOwnPropertyDescriptor(target, key)?.value;
    let value: unknown = descriptor.value;
    if (target instanceof Module) value = target.$validateField(key, value, old);
    if (target instanceof Module && key === 'training' && old === !value) {
      nextModeChange.module = target;
      nextModeChange.next = {};
      nextModeChange = nextModeChange.next;
    }
    const lost = Array.isArray(target) && key === 'length' ? target.slice(Number(value)) : old;
    const gained = heldIn(value);
    // An array may gain tensors later, so it gets a proxy too.
    if (Array.isArray(value) && !heldArrays.has(value) && (value.length === 0 || gained.length > 0)) {
      value = new Proxy(value, trackFields);
      heldArrays.add(value as object);
    }
    gained.forEach(hold);
    heldIn(lost).forEach(release);
    return Reflect.defineProperty(target, key, { ...descriptor, value });
  },
  deleteProperty(target, key) {
    heldIn(Object.getOwnPropertyDescriptor(target, key)?.value).forEach(release);
    return Reflect.deleteProperty(target, key);
  },
};

type Member = State | Module;

/** The members in a field, where an array's are "name.0" and so on. */
function* membersOf(name: string, value: unknown): Generator<[string, Member]> {
  if (value instanceof State || value instanceof Module) yield [name, value];
  else if (Array.isArray(value)) for (const [i, item] of value.entries()) yield* membersOf(`${name}.${i}`, item);
}

const join = (prefix: string, name: string): string => (prefix ? `${prefix}.${name}` : name);

/** Drops the later entries of a tensor that is tied. */
function distinct<T extends Tensor>(entries: [string, T][]): [string, T][] {
  const seen = new Set<number>();
  return entries.filter(([, tensor]) => {
    const id = native.id(tensor);
    return !seen.has(id) && seen.add(id);
  });
}

/** The base of all layers and models. Fields register themselves, under their own names. */
export class Module {
  /** Whether dropout and batch norm behave as in training. Set it with `train` and `eval`. */
  readonly training: boolean = true;

  constructor() {
    const proxy = new Proxy<this>(this, trackFields);
    holders.add(proxy);
    // biome-ignore lint/correctness/noConstructorReturn: a subclass's fields must be defined on the proxy.
    return proxy;
  }

  // Internal methods begin with a dollar sign, so that a subclass may have a field `state` or `label`.

  /** @internal Checks a field's new value, and returns what to store. As in PyTorch, parameters and buffers stay so. */
  $validateField(field: string, value: unknown, old: unknown): unknown {
    if (!(value instanceof Tensor) || value instanceof State) return value;
    if (old instanceof Parameter) fail(`${field} is a parameter: assign a new nn.Parameter, or use copy_ in noGrad`);
    return old instanceof Buffer ? new Buffer(value, old.persistent) : value;
  }

  /** @internal The key of a field in the state dict. */
  $keyOf(field: string): string {
    return field;
  }

  /** @internal The name of its class in a summary. */
  $label(): string {
    return this.constructor.name;
  }

  /** @internal */
  $members(): [string, Member][] {
    return Object.entries(this).flatMap(([field, value]) => [...membersOf(this.$keyOf(field), value)]);
  }

  /** @internal Parameters, then buffers, then those of each child, under every name that they have. */
  $state(prefix: string, recurse: boolean, ancestors: Module[] = []): [string, State][] {
    if (disposed.has(this)) fail('the module has been disposed');
    const own = this.$members().map(([name, member]): [string, Member] => [join(prefix, name), member]);
    const path = [...ancestors, this];
    return [
      ...own.filter((entry): entry is [string, Parameter] => entry[1] instanceof Parameter),
      ...own.filter((entry): entry is [string, Buffer] => entry[1] instanceof Buffer),
      ...own.flatMap(([name, child]) =>
        recurse && child instanceof Module && !path.includes(child) ? child.$state(name, true, path) : [],
      ),
    ];
  }

  /** The modules in its own fields, with their names. */
  namedChildren(): [string, Module][] {
    return this.$members().filter((entry): entry is [string, Module] => entry[1] instanceof Module);
  }

  /** The modules in its own fields. */
  children(): Module[] {
    return this.namedChildren().map(([, child]) => child);
  }

  /** This module and all below it, under names such as "layer1.0". A shared one appears once. */
  namedModules(): [string, Module][] {
    const names = new Map<Module, string>();
    const visit = (name: string, module: Module): void => {
      if (names.has(module)) return;
      names.set(module, name);
      for (const [field, child] of module.namedChildren()) visit(join(name, field), child);
    };
    visit('', this);
    return [...names].map(([module, name]) => [name, module]);
  }

  /** This module and all below it. */
  modules(): Module[] {
    return this.namedModules().map(([, module]) => module);
  }

  /** The module at a path such as "layer1.0.conv1". */
  getSubmodule(target: string): Module {
    const [name, ...rest] = target.split('.');
    if (target === '') return this;
    const [, child] =
      this.namedChildren().find(([own]) => own === name) ?? fail(`getSubmodule: there is no module "${name}"`);
    return child.getSubmodule(rest.join('.'));
  }

  /** Replaces the module at such a path, as an assignment to its field does. */
  setSubmodule(target: string, module: Module): void {
    const names = target.split('.');
    const name = names.pop();
    const parent = this.getSubmodule(names.join('.'));
    const field = Object.keys(parent).find(
      (own) => parent.$keyOf(own) === name && Reflect.get(parent, own) instanceof Module,
    );
    Object.assign(parent, { [field ?? fail(`setSubmodule: there is no module "${target}"`)]: module });
  }

  /** Has `forward` call `hook` first. */
  registerForwardPreHook(hook: ForwardPreHook<this>): RemovableHandle {
    return addHook(this, 'before', hook);
  }

  /** Has `forward` call `hook` last. To use a tensor after the hook has returned, `keep` it. */
  registerForwardHook<Output = Tensor>(hook: ForwardHook<this, Output>): RemovableHandle {
    return addHook(this, 'after', hook);
  }

  /** Calls `action` on every module below this one, children first, and then on this one. */
  apply(action: (module: Module) => void): this {
    for (const child of this.children()) child.apply(action);
    action(this);
    return this;
  }

  /** As `parameters`, under names such as "fc1.weight". */
  namedParameters(prefix = '', recurse = true): [string, Parameter][] {
    return distinct(this.$state(prefix, recurse).filter((e): e is [string, Parameter] => e[1] instanceof Parameter));
  }

  /** Every parameter; a tied one appears once. The handles are the module's own, and need no disposing. */
  parameters(recurse = true): Parameter[] {
    return this.namedParameters('', recurse).map(([, parameter]) => parameter);
  }

  /** As `buffers`, under names such as "bn1.running_mean". */
  namedBuffers(prefix = '', recurse = true): [string, Buffer][] {
    return distinct(this.$state(prefix, recurse).filter((e): e is [string, Buffer] => e[1] instanceof Buffer));
  }

  /** Every buffer; a shared one appears once. The handles are the module's own, and need no disposing. */
  buffers(recurse = true): Buffer[] {
    return this.namedBuffers('', recurse).map(([, buffer]) => buffer);
  }

  /** @internal */
  $savedState(): [string, State][] {
    return this.$state('', true).filter(([, tensor]) => !(tensor instanceof Buffer) || tensor.persistent);
  }

  /** New, detached handles that share storage with the parameters and persistent buffers, under all of their names. */
  stateDict(): StateDict {
    return Object.fromEntries(this.$savedState().map(([name, tensor]) => [name, tensor.detach()]));
  }

  /** Copies values into the module's tensors in place, or throws before it has changed any. */
  loadStateDict(stateDict: StateDict, options: LoadOptions | boolean = {}): IncompatibleKeys {
    return native.load(new Map(this.$savedState()), stateDict, options);
  }

  /** Sets the mode of this module and all below it. */
  train(mode = true): this {
    Object.assign(this, { training: mode });
    for (const [, child] of this.namedChildren()) child.train(mode);
    return this;
  }

  /** As `train(false)`. */
  eval(): this {
    return this.train(false);
  }

  /**
   * Moves parameters, gradients and buffers to a device, or converts the floating-point ones to a dtype. They change in
   * place, so optimizers stay attached.
   */
  to(target: Device | DType): this {
    const tensors = new Map<string, Tensor>([...this.namedParameters(), ...this.namedBuffers()]);
    if (typeof target === 'string') native.convertTo(tensors, target);
    else native.moveTo([...tensors.values()], target);
    return this;
  }

  /** Clears every parameter's gradient, or fills it with zeros. */
  zeroGrad(setToNone: boolean | { setToNone?: boolean } = true): void {
    native.zeroGrad(this.parameters(), setToNone);
  }

  /** Freezes every parameter, or lets it train again. */
  requiresGrad_(requiresGrad = true): this {
    for (const parameter of this.parameters()) parameter.requiresGrad_(requiresGrad);
    return this;
  }

  /** A table of the modules below this one, with their tensors' shapes and their numbers of parameters. */
  summary(): string {
    const depths: number[] = [];
    const labels: string[] = [];
    const parameters: Map<string, Tensor>[] = [];
    const visit = (prefix: string, module: Module, ancestors: Module[]): void => {
      if (ancestors.includes(module)) return;
      depths.push(ancestors.length);
      labels.push(prefix + module.$label());
      parameters.push(new Map(module.namedParameters('', false)));
      for (const [name, child] of module.namedChildren()) visit(`${name}: `, child, [...ancestors, module]);
    };
    visit('', this, []);
    return native.summary(depths, labels, parameters);
  }

  /** Releases its tensors, and disposes the children that no other module holds. It may be called again. */
  dispose(): void {
    if (disposed.has(this)) return;
    disposed.add(this);
    for (const item of heldIn(Object.values(this))) if (changeCount(item, -1)) item.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** A module that takes one tensor and returns one. */
export type Layer = Module & { forward(input: Tensor): Tensor };
