// The API as bindings see it: functions and classes under dotted names, with options structs flattened.
import { opsHeader } from './ops.mjs';
import { parseHeader } from './parse.mjs';

/** @import { Callable, Scope, Variable } from './parse.mjs' */
/**
 * @typedef {Variable & { options?: string, initial?: string, variadic?: boolean }} Slot A parameter; or a field of the
 *   options struct `options`, where it starts as `initial`. A variadic list may be given as separate arguments.
 */
/** @typedef {Callable & { namespace: string, owner?: Scope, slots: Slot[] }} Overload */

/** Headers that are bound whole, and whose TypeScript is generated too. */
const WHOLE = [
  'ops',
  'functional',
  ...['layers', 'stateless', 'recurrent', 'attention', 'losses', 'init', 'utils', 'lora'].map((name) => `nn/${name}`),
  ...['optim', 'lr_scheduler', 'models', 'data', 'train', 'pretrained', 'tasks'],
  ...['files', 'tensors', 'text', 'table', 'images', 'onnx', 'adapters'].map((name) => `io/${name}`),
  ...['events', 'coordinator', 'worker'].map((name) => `distributed/${name}`),
];

/** Functions of the other headers whose TypeScript is generated. */
const ALSO_GENERATED = ['autograd.grad'];

/** As in PyTorch, the last list of these may be spread: `view(2, 3)`. */
const VARIADIC = /^((new_)?(zeros|ones)|empty|randn?|reshape|view|expand|permute|repeat|tile|flip|index|einsum)$/;

/** PyTorch's flags that change the type of a result. In C++ each is a function of its own, whose name has this end. */
const VARIANTS = new Map([
  ['_with_indices', 'return_indices'],
  ['_as_tuple', 'as_tuple'],
]);

/** Functions of those headers that TypeScript wraps by hand. */
const WRAPPED = ['data.pace', 'io.export_onnx'];

/** The classes of those headers that TypeScript wraps by hand. */
export const WRAPPED_CLASSES = /^(Optimizer|LRScheduler|DataLoader|\w*Dataset|Subset|LoRA|Trainer|Coordinator|Worker)$/;

/** Whether the function of that name is in the part of the wasm module that is loaded when it is first needed. */
export const isLoadedLater = (/** @type {string} */ name) => /^(io|pretrained|tasks|distributed)\./.test(name);

/** Where each alias is declared. */
const ALIASES = new Map([
  ...['Bytes', 'Files', 'Metadata', 'OnnxFunction'].map((name) => /** @type {const} */ ([name, 'io'])),
  ...['Batch', 'Collate', 'Transform'].map((name) => /** @type {const} */ ([name, 'data'])),
  ['StepFunction', 'train'],
  ['OptimizerFactory', 'distributed'],
  ['TaskFunction', 'distributed'],
]);

/** What is bound of the other headers. Bindings wrap these by hand, as properties and the like. */
const CHOSEN = {
  tensor:
    /^(shape|size|dtype|device|requires_grad_?|is_leaf|(set_)?grad|retain_grad|backward|read_bytes|format|where)$/,
  device: /^(kind|name|reason|is_lost|synchronize|memory|empty_cache|set_default_device|set_debug_mode)$/,
  module: /^(train|load_state_dict|forward)$/,
  autograd: /grad_enabled$|^(grad|checkpoint)$/,
  random: /^manual_seed$/,
  profiler: /./,
};

/** What native hosts get beyond that. Their modules are C++'s, where TypeScript has a Module of its own. */
const NATIVE = {
  module: /^((named_)?(parameters|buffers)|training|state_dict|to|zero_grad|requires_grad_|summary)$/,
  modules: /./,
};

/**
 * Iterators mean nothing across the ABI. "host.group_options" stands in for `param_groups`, and `split_indices` for
 * `random_split`.
 */
const isPortable = (/** @type {Callable} */ { name }) => !/^(begin|end|param_groups|random_split)$/.test(name);

/** @type {(header: string, callable: Callable) => boolean} Whether wasm goes without it. It has no files. */
const isNative = (header, { name, parameters }) =>
  parameters.some((parameter) => parameter.name === 'path') ||
  Object.entries(NATIVE).some(([own, names]) => own === header && names.test(name));

const headers = [...WHOLE, ...Object.keys(CHOSEN)].map((name) => (name === 'ops' ? opsHeader : parseHeader(name)));
headers.push(
  parseHeader('host', 'src/c_api'),
  parseHeader('modules', 'src/c_api/native'),
  parseHeader('hub', 'src/io/hub'),
);

/** @param {string} name */
export const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** @param {{ namespace: string, name: string }} declared */
export const qualified = ({ namespace, name }) => (namespace ? `${namespace}::${name}` : name);

/** Every struct and class, by its name below `everygrad`. */
export const types = new Map(headers.flatMap((header) => header.types).map((type) => [qualified(type), type]));

/**
 * Qualifies the names in a C++ type that was written inside `namespace`.
 * @param {string} type
 * @param {string} namespace
 */
export function resolve(type, namespace) {
  return type.replace(/[\w:]+/g, (name) => {
    for (const path = namespace.split('::'); path.length > 0; path.pop()) {
      if (types.has([...path, name].join('::'))) return [...path, name].join('::');
    }
    return ALIASES.has(name) ? `${ALIASES.get(name)}::${name}` : name;
  });
}

/** The class that `type` derives from, if any. */
export const baseOf = (/** @type {Scope} */ { base, namespace }) =>
  base ? types.get(resolve(base, namespace)) : undefined;

/**
 * The class that `type` derives from at last.
 * @param {Scope} type
 * @returns {Scope}
 */
export function rootOf(type) {
  const base = baseOf(type);
  return base ? rootOf(base) : type;
}

/**
 * @param {Callable} callable
 * @param {Scope} [owner]
 * @returns {Overload}
 */
function overload(callable, owner) {
  const { namespace } = callable;
  const parameters = callable.parameters.map((p) => ({ ...p, type: resolve(p.type, namespace) }));
  /** @type {Slot[]} */
  const slots = parameters.flatMap((parameter) => {
    const struct = parameter.type.endsWith('Options') && types.get(parameter.type);
    if (!struct) return [parameter];
    // A group is of native processes.
    const fields = struct.fields.filter((field) => field.name !== 'group');
    return fields.map((field) => {
      return {
        ...field,
        type: resolve(field.type, struct.namespace),
        fallback: '{}',
        initial: field.fallback,
        options: parameter.name,
      };
    });
  });
  const last = slots.findLast((slot) => !slot.options);
  if (last && VARIADIC.test(callable.name)) last.variadic = true;
  return { ...callable, returns: resolve(callable.returns, namespace), parameters, owner, slots };
}

/** @param {{ namespace: string, name: string }} declared */
export const dotted = (declared) => qualified(declared).replaceAll('::', '.');

/**
 * Each bound function, by its name in the C ABI. Those of WHOLE are `generated`.
 * @type {Map<string, { overloads: Overload[], generated: boolean }>}
 */
export const functions = new Map();
/** @type {typeof functions} Those that only native builds have. */
export const nativeFunctions = new Map();

for (const header of headers) {
  const chosen = Object.entries(CHOSEN).find(([name]) => name === header.name)?.[1] ?? /./;
  /** @type {(name: string, callable: Callable, owner?: Scope) => void} */
  const add = (name, callable, owner) => {
    const table = isNative(header.name, callable) ? nativeFunctions : functions;
    if ((table === functions && !chosen.test(callable.name)) || !isPortable(callable)) return;
    const entry = table.get(name) ?? {
      overloads: [],
      generated: WHOLE.includes(header.name) ? !WRAPPED.includes(name) : ALSO_GENERATED.includes(name),
    };
    entry.overloads.push(overload(callable, owner));
    table.set(name, entry);
  };
  for (const callable of header.functions) {
    if (header.name !== 'functional') add(dotted(callable), callable);
    if (header.name === 'functional' || callable.doc.includes('Also in F.')) add(`F.${callable.name}`, callable);
  }
  // A Padding is only ever an argument.
  for (const type of header.types.filter(({ name }) => name !== 'Padding')) {
    for (const member of type.functions) {
      add(member.name === type.name ? dotted(type) : `${dotted(type)}.${member.name}`, member, type);
    }
  }
}

for (const [name, variant] of functions) {
  const [end = '', flag = ''] = [...VARIANTS].find(([end]) => name.endsWith(end)) ?? [];
  const plain = end && functions.get(name.slice(0, -end.length));
  if (!plain || variant.overloads[0]?.owner) continue;
  const slot = { name: flag, doc: '', text: '' };
  for (const { slots } of plain.overloads) slots.push({ ...slot, type: 'std::false_type', fallback: 'false' });
  for (const { slots } of variant.overloads) slots.push({ ...slot, type: 'std::true_type' });
  plain.overloads.push(...variant.overloads);
  functions.delete(name);
}

/** The classes that derive from another: layers, models, optimizers, schedules and data sets. */
export const derivedClasses = [...types.values()].filter(
  (type) => type.base && /^(Module|Optimizer|LRScheduler|Dataset)$/.test(rootOf(type).name),
);

/** The classes of WHOLE that have no base and are no base, such as a tokenizer. */
export const plainClasses = headers
  .filter(({ name }) => WHOLE.includes(name))
  .flatMap((header) => header.types)
  .filter((type) => !type.base && type.functions.length > 0 && type.name !== 'Padding');

/** @param {Scope} type */
export const tensorFields = (type) => type.fields.filter((field) => /^(Optional)?Tensor$/.test(field.type));

/** A struct of tensors alone is a named tuple. */
export const isTuple = (/** @type {Scope} */ type) =>
  type.namespace !== 'train' && type.fields.every((field) => /Tensor\b/.test(field.type));

/** Whether a struct holds functions, as a Storage does. C++ gives such a struct as an instance. */
export const holdsFunctions = (/** @type {Scope} */ type) =>
  type.fields.some((field) => field.type.startsWith('std::function'));
