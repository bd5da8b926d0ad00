// A built-in layer or model is a C++ module, mirrored: its tensors and children become ordinary fields, so that all
// that Module does works on it unchanged, and only `forward`, the mode and assignments go back to C++.
import { bind, camelCase, exists } from './call.js';
import { fail } from './error.js';
import { HANDLE, type Handle } from './handle.js';
import { ADOPT, Buffer, Module, Parameter } from './module.js';
import type { Tensor } from './tensor.js';

interface Members {
  className: string;
  parameters: Record<string, Tensor>;
  buffers: Record<string, Tensor>;
  transient: string[];
  children: Record<string, Handle>;
}

const readMembers = bind<Members>('host.members');
const setMode = bind('nn.Module.train');

/** Each generated class by its name in the C ABI, with the keys of the tensors that it declares. */
export const classes = new Map<string, { type: abstract new (...values: never[]) => BuiltIn; tensors: string[] }>();

const MIRROR = Symbol('mirror');

/** The base of the modules that are written in C++. */
export class BuiltIn extends Module {
  /** @internal */ readonly [HANDLE]: Handle;
  /** @internal The C++ class, and the C++ name of each mirrored field. */
  readonly [MIRROR]: { className: string; keys: Map<string, string> } | undefined;

  /** @internal */
  constructor(handle: Handle, members: Members = readMembers(handle)) {
    super();
    this[HANDLE] = handle;
    const fields = new Map<string, unknown>(classes.get(members.className)?.tensors.map((key) => [key, null]));
    for (const [key, tensor] of Object.entries(members.parameters)) fields.set(key, new Parameter(tensor, ADOPT));
    for (const [key, tensor] of Object.entries(members.buffers)) {
      fields.set(key, Object.assign(new Buffer(tensor, ADOPT), { persistent: !members.transient.includes(key) }));
    }
    for (const [key, child] of Object.entries(members.children)) {
      const itsMembers = readMembers(child);
      fields.set(
        key,
        Reflect.construct(BuiltIn, [child, itsMembers], classes.get(itsMembers.className)?.type ?? BuiltIn),
      );
    }
    for (const [key, value] of fields) Object.assign(this, { [camelCase(key)]: value });
    this[MIRROR] = { className: members.className, keys: new Map([...fields.keys()].map((k) => [camelCase(k), k])) };
  }

  /** @internal */
  override keyOf(field: string): string {
    return this[MIRROR]?.keys.get(field) ?? field;
  }

  /** @internal */
  override admit(field: string, value: unknown, old: unknown): unknown {
    const admitted = super.admit(field, value, old);
    const key = this[MIRROR]?.keys.get(field);
    if (key === undefined) return admitted;
    const setter = `${this[MIRROR]?.className}.set_${key}`;
    if (!exists(setter)) fail(`${field} is part of a built-in module, and cannot be replaced`);
    if (admitted !== null && !(admitted instanceof Parameter || admitted instanceof Buffer)) {
      fail(`${field} must be an nn.Parameter, an nn.Buffer or null`);
    }
    bind(setter)(this, admitted);
    return admitted;
  }

  override train(mode = true): this {
    setMode(this, mode);
    return super.train(mode);
  }

  override dispose(): void {
    super.dispose();
    this[HANDLE].dispose();
  }
}

const forwardInTurn = bind<Tensor>('nn.Sequential.forward');

/** A Sequential inside a built-in model. */
export class BuiltInSequential extends BuiltIn {
  readonly [index: number]: BuiltIn;

  forward(input: Tensor): Tensor {
    return forwardInTurn(this, input);
  }
}
classes.set('nn.Sequential', { type: BuiltInSequential, tensors: [] });
