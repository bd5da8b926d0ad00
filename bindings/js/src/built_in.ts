// A built-in layer or model mirrors a C++ module: the C++ tensors and children become ordinary fields. Module's methods
// therefore work on it unchanged. Only `forward`, hooks, changes of mode and assignments call C++.
import { bind, camelCase } from './call.js';
import { fail } from './error.js';
import { HANDLE, type Handle } from './handle.js';
import { type ForwardHook, type ForwardPreHook, type RemovableHandle, removable } from './hooks.js';
import { ADOPT, Buffer, type Layer, Module, Parameter } from './module.js';
import { makers } from './objects.js';
import { scope } from './scope.js';
import { type Tensor, tensorOrNull } from './tensor.js';

interface Members {
  className: string;
  label: string;
  absent: string[];
  parameters: Record<string, Tensor>;
  buffers: Record<string, Tensor>;
  transient: string[];
  children: Record<string, Handle>;
}

const readMembers = bind<Members>('host.members');
const setMember = bind('host.set_member');
const forward = bind<Tensor>('host.forward');
const setSubmodule = bind('host.set_submodule');
const addPreHook = bind<Handle>('host.register_forward_pre_hook');
const addPostHook = bind<Handle>('host.register_forward_hook');
const setMode = bind('nn.Module.train');

/** Each generated class by its name in the C ABI, with the names of its constructor's arguments. */
export const classes = new Map<string, { type: abstract new (...values: never[]) => BuiltIn; options: string[] }>();

const MIRROR = Symbol('mirror');

/** Wraps a C++ module in an object of the corresponding TypeScript class. */
function mirror(handle: Handle): BuiltIn {
  const members = readMembers(handle);
  const type = classes.get(members.className)?.type ?? (members.label === 'ModuleList' ? BuiltInList : BuiltIn);
  return Reflect.construct(BuiltIn, [handle, members], type);
}
makers.set('Module', mirror);

/** The modules whose parents call them in C++. */
const children = new WeakSet<Module>();

/** The parameters and buffers among a module's members, and null for those that hold no tensor. */
function tensorFields(members: Members): Map<string, unknown> {
  const fields = new Map<string, unknown>(members.absent.map((key) => [key, null]));
  for (const [key, tensor] of Object.entries(members.parameters)) fields.set(key, new Parameter(tensor, ADOPT));
  for (const [key, tensor] of Object.entries(members.buffers)) {
    fields.set(key, Object.assign(new Buffer(tensor, ADOPT), { persistent: !members.transient.includes(key) }));
  }
  return fields;
}

/** The base of the modules that are written in C++. */
export class BuiltIn extends Module {
  /** @internal */ readonly [HANDLE]: Handle;
  /** @internal The C++ class, and the C++ name of each mirrored field. */
  readonly [MIRROR]: { className: string; label: string; keys: Map<string, string> } | undefined;

  /** @internal */
  constructor(handle: Handle, members: Members = readMembers(handle)) {
    super();
    this[HANDLE] = handle;
    const fields = tensorFields(members);
    for (const [key, child] of Object.entries(members.children)) {
      const module = mirror(child);
      children.add(module);
      fields.set(key, module);
    }
    this[MIRROR] = { className: members.className, label: members.label, keys: new Map() };
    this.$addFields(fields);
  }

  /** @internal A name from a file may be that of a method, and then gets an underscore. */
  $addFields(fields: Map<string, unknown>): void {
    for (const [key, value] of fields) {
      let field = camelCase(key);
      while (field in this) field += '_';
      this[MIRROR]?.keys.set(field, key);
      Object.assign(this, { [field]: value });
    }
  }

  /** @internal Makes the fields match the C++ tensors, after C++ has added or removed some. */
  $readTensors(): void {
    scope(() => {
      const members = readMembers(this);
      const fields = tensorFields(members);
      for (const child of Object.values(members.children)) child.dispose();
      for (const [field, key] of this[MIRROR]?.keys ?? []) {
        if (fields.delete(key) || key in members.children) continue;
        this[MIRROR]?.keys.delete(field);
        Reflect.deleteProperty(this, field);
      }
      this.$addFields(fields);
    });
  }

  /** @internal Whether C++ runs its hooks. It throws if neither C++ nor TypeScript can. */
  $hasNativeHooks(): boolean {
    const own: unknown = Reflect.get(this, 'forward');
    if (own === BuiltInLayer.prototype.forward || own === BuiltInSequential.prototype.forward) return true;
    return (
      children.has(this) &&
      fail(`${this.$label()}: inside a built-in module, only layers of one input and one output take hooks`)
    );
  }

  override registerForwardPreHook(hook: ForwardPreHook<this>): RemovableHandle {
    if (!this.$hasNativeHooks()) return super.registerForwardPreHook(hook);
    return removable(addPreHook(this, (input: Tensor) => tensorOrNull([hook(this, [input])].flat()[0])));
  }

  override registerForwardHook<Output = Tensor>(hook: ForwardHook<this, Output>): RemovableHandle {
    if (!this.$hasNativeHooks()) return super.registerForwardHook(hook);
    return removable(addPostHook(this, (input: Tensor, output: Output) => tensorOrNull(hook(this, [input], output))));
  }

  /** @internal */
  override $keyOf(field: string): string {
    return this[MIRROR]?.keys.get(field) ?? field;
  }

  /** @internal */
  override $label(): string {
    return this[MIRROR]?.label ?? super.$label();
  }

  /** @internal */
  override $validateField(field: string, value: unknown, old: unknown): unknown {
    const stored = super.$validateField(field, value, old);
    const key = this[MIRROR]?.keys.get(field);
    if (key === undefined) {
      // A subclass may keep such a field for its own use.
      const own = classes.get(this[MIRROR]?.className ?? '');
      if (own?.type === this.constructor && own.options.includes(field)) {
        fail(`${this.$label()}: ${field} is fixed when the module is made`);
      }
      if (field === 'training') setMode(this, value);
      return stored;
    }
    // A new field mirrors what C++ already has.
    if (!Object.hasOwn(this, field)) return stored;
    if (old instanceof Module) {
      if (!(value instanceof Module && 'forward' in value)) fail(`${field} must be a module that has a forward`);
      const layer = value as Layer;
      setSubmodule(
        this,
        key,
        (input: Tensor) => layer.forward(input),
        new Map(layer.namedParameters()),
        new Map(layer.namedBuffers()),
      );
      return stored;
    }
    if (stored !== null && !(stored instanceof Parameter || stored instanceof Buffer)) {
      fail(`${field} must be an nn.Parameter, an nn.Buffer or null`);
    }
    setMember(this, key, stored);
    return stored;
  }

  override dispose(): void {
    super.dispose();
    this[HANDLE].dispose();
  }
}

/** The base of the built-in modules that take one tensor and return one. */
export class BuiltInLayer extends BuiltIn {
  forward(input: Tensor): Tensor {
    return forward(this, input);
  }
}
classes.set('nn.Layer', { type: BuiltInLayer, options: [] });

/** A ModuleList inside a built-in model. */
export class BuiltInList<Item extends Module = BuiltIn> extends BuiltIn {
  [index: number]: Item;

  get length(): number {
    return this.children().length;
  }

  [Symbol.iterator](): Iterator<Item> {
    return (this.children() as Item[]).values();
  }
}

/** A Sequential inside a built-in model. */
export class BuiltInSequential extends BuiltInList {
  forward(input: Tensor): Tensor {
    return forward(this, input);
  }
}
classes.set('nn.Sequential', { type: BuiltInSequential, options: [] });
