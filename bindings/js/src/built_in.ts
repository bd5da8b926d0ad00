// A built-in layer or model mirrors a C++ module: the C++ tensors and children become ordinary fields. Module's methods
// therefore work on it unchanged. Only `forward`, changes of mode and assignments call C++.
import { bind, camelCase } from './call.js';
import { fail } from './error.js';
import { HANDLE, type Handle } from './handle.js';
import { ADOPT, Buffer, Module, Parameter } from './module.js';
import { makers } from './objects.js';
import type { Tensor } from './tensor.js';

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
const forward = bind<Tensor>('nn.Layer.forward');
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

/** The base of the modules that are written in C++. */
export class BuiltIn extends Module {
  /** @internal */ readonly [HANDLE]: Handle;
  /** @internal The C++ class, and the C++ name of each mirrored field. */
  readonly [MIRROR]: { className: string; label: string; keys: Map<string, string> } | undefined;

  /** @internal */
  constructor(handle: Handle, members: Members = readMembers(handle)) {
    super();
    this[HANDLE] = handle;
    const fields = new Map<string, unknown>(members.absent.map((key) => [key, null]));
    for (const [key, tensor] of Object.entries(members.parameters)) fields.set(key, new Parameter(tensor, ADOPT));
    for (const [key, tensor] of Object.entries(members.buffers)) {
      fields.set(key, Object.assign(new Buffer(tensor, ADOPT), { persistent: !members.transient.includes(key) }));
    }
    for (const [key, child] of Object.entries(members.children)) {
      fields.set(key, mirror(child));
    }
    for (const [key, value] of fields) Object.assign(this, { [camelCase(key)]: value });
    this[MIRROR] = {
      className: members.className,
      label: members.label,
      keys: new Map([...fields.keys()].map((k) => [camelCase(k), k])),
    };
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
    if (old instanceof Module) fail(`${field} is part of a built-in module, and cannot be replaced`);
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

/** A ModuleList inside a built-in model. */
export class BuiltInList<Item extends Module = BuiltIn> extends BuiltIn {
  readonly [index: number]: Item;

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
