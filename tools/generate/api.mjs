// The API as bindings see it: functions and classes under dotted names, with options structs flattened.
import { opsHeader } from './ops.mjs';
import { aliases, PARTLY_BOUND, parsedHeaders, qualified } from './parse.mjs';

/** @import { Callable, Scope, Variable } from './parse.mjs' */
/**
 * @typedef {Variable & { options?: string, initial?: string, variadic?: boolean }} Slot One argument of a bound function.
 *   It is either a C++ parameter, or a field of the options struct named `options`, whose default is `initial`. The
 *   items of a variadic list may be passed as separate arguments.
 */
/** @typedef {Callable & { namespace: string, owner?: Scope, slots: Slot[] }} Overload */

/** The order of the headers in the generated files and the reference. Headers that are not listed follow these. */
const ORDER = [
  'ops',
  ...['functional', 'linalg', 'special', 'func', 'distributions'],
  ...['layers', 'stateless', 'recurrent', 'packed', 'attention', 'losses', 'init', 'utils', 'lora', 'quantize'].map(
    (name) => `nn/${name}`,
  ),
  ...[
    'optim',
    'optim_8bit',
    'lr_scheduler',
    'amp',
    'swa_utils',
    'models',
    'data',
    'samplers',
    'train',
    'privacy',
    'pretrained',
    'tasks',
  ],
  ...['files', 'tensors', 'text', 'table', 'images', 'audio', 'chats', 'onnx', 'adapters'].map((name) => `io/${name}`),
  ...['events', 'coordinator', 'worker'].map((name) => `distributed/${name}`),
  ...Object.keys(PARTLY_BOUND),
];

/** Functions of the partly bound headers whose TypeScript is generated. */
const ALSO_GENERATED = ['autograd.grad'];

/** As in PyTorch, these functions also take their last list as separate arguments: `view(2, 3)`. */
const VARIADIC =
  /^((new_)?(zeros|ones)|empty|randn?|reshape|view|expand|permute|repeat|tile|flip|index|einsum|broadcast_tensors|block_diag|meshgrid)$/;

/** PyTorch's flags that change a result's type. C++ has a separate function for each, whose name has this suffix. */
const VARIANTS = new Map([
  ['_with_indices', 'return_indices'],
  ['_as_tuple', 'as_tuple'],
]);

/** Functions of the wholly bound headers that TypeScript wraps by hand. */
const WRAPPED = /^(data\.pace|io\.export_onnx|nn\.(de)?quantize|nn\.utils\.\w*(weight|spectral)_norm|func\.\w+)$/;

/** Classes of the wholly bound headers that TypeScript wraps by hand. */
export const WRAPPED_CLASSES =
  /^(Optimizer|LRScheduler|DataLoader|\w*Dataset|Subset|BatchSampler|AveragedModel|LoRA|Trainer|Coordinator|Worker)$/;

/** Whether a page downloads the function of that name only when it first needs it. */
export const isLazy = (/** @type {string} */ name) => /^(io|pretrained|privacy|tasks|distributed)\./.test(name);

/**
 * The functions that only native hosts get, by header. Their modules are C++ objects; TypeScript has its own Module.
 * @type {Record<string, RegExp>}
 */
const NATIVE = {
  module: /^((named_)?(parameters|buffers)|training|state_dict|to|zero_grad|requires_grad_|summary)$/,
  'c_api/native/modules': /./,
};

/** @type {(header: string, callable: Callable) => boolean} Whether wasm, which has no file system, omits a function. */
const isNative = (header, { name, parameters }) =>
  parameters.some((parameter) => parameter.name === 'path') || Boolean(NATIVE[header]?.test(name));

/** Whether a header is public and wholly bound. The TypeScript and Kotlin of such a header are generated. */
const isWhole = (/** @type {Scope} */ { name, file }) => file.startsWith('include/') && !(name in PARTLY_BOUND);

const rankOf = (/** @type {Scope} */ { name }) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
const headers = parsedHeaders
  .map((header) => (header.name === 'ops' ? opsHeader : header))
  .sort((a, b) => rankOf(a) - rankOf(b));

/** @param {string} name */
export const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

export { qualified };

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
      const candidate = [...path, name].join('::');
      if (types.has(candidate) || aliases.has(candidate)) return candidate;
    }
    return name;
  });
}

/** The class that `type` derives from, if any. */
export const baseOf = (/** @type {Scope} */ { base, namespace }) =>
  base ? types.get(resolve(base, namespace)) : undefined;

/**
 * The root of the class hierarchy that `type` is in.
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
    // A group consists of native processes, which only C++ can start.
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
  const last = slots.findLast((slot) => !slot.options && slot.type !== 'std::string_view');
  if (last && VARIADIC.test(callable.name)) last.variadic = true;
  return { ...callable, returns: resolve(callable.returns, namespace), parameters, owner, slots };
}

/** @param {{ namespace: string, name: string }} declared */
export const dotted = (declared) => qualified(declared).replaceAll('::', '.');

/**
 * Calls `write`, and adds the declaration's name to any error.
 * @template T
 * @param {Overload} overload
 * @param {() => T} write
 */
export function namingErrors({ file, owner, namespace, name }, write) {
  try {
    return write();
  } catch (cause) {
    const path = qualified({ namespace: owner ? qualified(owner) : namespace, name });
    throw new Error(`${file}: ${path} cannot be bound: ${/** @type {Error} */ (cause).message}`);
  }
}

/**
 * Each bound function, by its name in the C ABI. `generated` is false if its TypeScript is written by hand.
 * @type {Map<string, { overloads: Overload[], generated: boolean }>}
 */
export const functions = new Map();
/** @type {typeof functions} The functions that only native builds have. */
export const nativeFunctions = new Map();

for (const header of headers) {
  const chosen = PARTLY_BOUND[header.name] ?? /./;
  /** @type {(name: string, callable: Callable, owner?: Scope) => void} */
  const add = (name, callable, owner) => {
    const table = isNative(header.name, callable) ? nativeFunctions : functions;
    if (table === functions && !chosen.test(callable.name)) return;
    const entry = table.get(name) ?? {
      overloads: [],
      generated: isWhole(header) ? !WRAPPED.test(name) : ALSO_GENERATED.includes(name),
    };
    entry.overloads.push(overload(callable, owner));
    table.set(name, entry);
  };
  for (const callable of header.functions) {
    if (header.name !== 'functional') add(dotted(callable), callable);
    if (header.name === 'functional' || callable.doc.includes('Also in F.')) add(`F.${callable.name}`, callable);
    if (callable.doc.includes('Also in special.')) add(`special.${callable.name}`, callable);
  }
  for (const type of header.types) {
    for (const member of type.functions) {
      add(member.name === type.name ? dotted(type) : `${dotted(type)}.${member.name}`, member, type);
    }
  }
}

// Each variant becomes an overload of its plain function, chosen by the flag.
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

/** The classes that derive from another: layers, models, optimizers, schedules, data sets and distributions. */
export const derivedClasses = [...types.values()].filter(
  (type) => type.base && /^(Module|Optimizer|LRScheduler|Dataset|Distribution)$/.test(rootOf(type).name),
);

/** The classes of the wholly bound headers that have methods and no base, such as a tokenizer. */
export const plainClasses = headers
  .filter(isWhole)
  .flatMap((header) => header.types)
  .filter((type) => !type.base && type.functions.length > 0);

/** @param {Scope} type */
export const tensorFields = (type) => type.fields.filter((field) => /^(Optional)?Tensor$/.test(field.type));

/** Whether a struct holds only tensors, and at least one for certain. Such a struct is returned as a named tuple. */
export const isTuple = (/** @type {Scope} */ type) =>
  type.namespace !== 'train' &&
  type.fields.every((field) => /(Tensor|PackedSequence)\b/.test(field.type)) &&
  type.fields.some((field) => field.type !== 'OptionalTensor');

/** Whether a struct holds functions, as a Storage does. Such a struct is returned as a handle. */
export const holdsFunctions = (/** @type {Scope} */ type) =>
  type.fields.some((field) => field.type.startsWith('std::function'));
