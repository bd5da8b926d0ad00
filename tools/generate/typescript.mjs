// Writes the TypeScript API: a module for each namespace, Tensor's methods, and the types of what they return.
import { BUILDS, readParts } from '../../bindings/js/parts.mjs';
import {
  camelCase,
  derivedClasses,
  dotted,
  functions,
  isLazy,
  isTuple,
  namingErrors,
  plainClasses,
  qualified,
  resolve,
  rootOf,
  tensorFields,
  types,
  WRAPPED_CLASSES,
} from './api.mjs';
import { isMethod, prose } from './ops.mjs';

/** @import { Overload, Slot } from './api.mjs' */
/** @import { Scope } from './parse.mjs' */

const NOTICE = '// Generated from the public headers by `npm run generate`. Do not edit.\n';

/** The TypeScript type of each C++ type: as an argument, and then as a result if that differs. */
const TYPES = new Map([
  ['void', ['void']],
  ['bool', ['boolean']],
  ['double', ['number']],
  ['int64_t', ['number']],
  ['Scalar', ['number | boolean']],
  ['std::string', ['string']],
  ['std::string_view', ['string']],
  ['std::span<const std::byte>', ['ArrayBuffer | ArrayBufferView | Blob']],
  ['io::Bytes', ['Uint8Array<ArrayBuffer>']],
  ['io::Files', ['Record<string, Uint8Array<ArrayBuffer>>']],
  // A folder inside a result is an opaque handle, which can only be passed back.
  ['io::Folder', ["import('../files.js').Folder | import('../handle.js').Handle", "import('../handle.js').Handle"]],
  ['io::FolderWriter', ["import('../files.js').FolderWriter"]],
  ['io::JsonObject', ['Record<string, unknown>']],
  ['io::ChatMessage', ["import('../chat.js').ChatMessage"]],
  ['std::function<bool(const std::string&, int64_t)>', ['(text: string, row: number) => unknown']],
  ['io::Storage', ["import('../files.js').Storage"]],
  ['nn::LoRA', ["import('../lora.js').LoRA"]],
  ['std::shared_ptr<nn::Module>', ['BuiltIn']],
  ['std::shared_ptr<train::Trainer>', ["import('../trainer.js').Trainer"]],
  ['std::function<bool(const std::string&)>', ['(text: string) => unknown']],
  ['std::function<bool(const std::vector<int64_t>&)>', ['(tokens: number[]) => unknown']],
  ['data::Batch', ['readonly Tensor[]', 'Tensor[]']],
  ['Numbers', ['Record<string, number>']],
  ['Shape', ['readonly number[]', 'number[]']],
  ['std::array<double, 2>', ['readonly [number, number]']],
  ['std::array<double, 3>', ['readonly [number, number, number]']],
  ['std::array<Tensor, 2>', ['readonly [Tensor, Tensor]', '[Tensor, Tensor]']],
  ['std::vector<double>', ['number | readonly number[]', 'number[]']],
  ['std::true_type', ['true']],
  ['std::false_type', ['false']],
  ['std::function<double(int64_t)>', ['(step: number) => number']],
  ['IntList', ['number | readonly number[]', 'number[]']],
  ['OutputSize', ['number | readonly (number | null)[]']],
  ['Padding', ["number | readonly number[] | 'same' | 'valid'"]],
  ['Index', ['Index']],
  ['TensorList', ['Tensor | readonly (Tensor | null)[]']],
  ['nn::Layer*', ['BuiltInLayer | null']],
  ['nn::TransformerEncoderLayer', ['TransformerEncoderLayer']],
  ['nn::TransformerDecoderLayer', ['TransformerDecoderLayer']],
  ['DType', ['DType']],
  ['Device', ['Device']],
  ['Tensor', ['Tensor']],
  ['OptionalTensor', ['Tensor | null']],
  ['Operand', ['Tensor | number | boolean']],
  ['StateDict', ['StateDict']],
  ['io::Metadata', ['Record<string, string>']],
  ['optim::ParamGroup', ['ParamGroup']],
  ['optim::Optimizer', ['Optimizer']],
  ['optim::lr_scheduler::LRScheduler*', ['LRScheduler']],
]);

/** What each namespace re-exports from the handwritten files. */
const HANDWRITTEN = new Map([
  [
    'nn',
    "export { Buffer, type IncompatibleKeys, type Layer, type LoadOptions, Module, Parameter } from '../module.js';\n" +
      "export { ModuleDict, ModuleList, Sequential } from '../containers.js';\n" +
      "export { LoRA, type LoRAOptions } from '../lora.js';\n" +
      "export { dequantize, type QuantizeOptions, quantize } from '../quantize.js';",
  ],
  [
    'nn.utils',
    "export { removeSpectralNorm, removeWeightNorm, spectralNorm, weightNorm } from '../parametrizations.js';",
  ],
  ['optim.swa_utils', "export { AveragedModel, type AveragingOptions } from '../averaging.js';"],
  ['autograd', "export { Function, type FunctionContext } from '../autograd.js';"],
  ['optim', "export { Optimizer, type OptimizerState, type ParamGroup, type ParamGroupView } from '../optimizer.js';"],
  ['optim.lr_scheduler', "export { LRScheduler } from '../optimizer.js';"],
  [
    'data',
    "export { DataLoader, type DataLoaderOptions, pace } from '../loader.js';\n" +
      "export { BatchSampler, type Sampler } from '../samplers.js';\n" +
      "export { type Dataset, type IterableDataset, randomSplit, Subset, TensorDataset, TokenDataset } from '../datasets.js';",
  ],
  [
    'io',
    "export { createFolder, download, type FileReader, type Folder, type FolderWriter, type HubOptions, openFolder, openHub, openStorage, type Storage } from '../files.js';\n" +
      "export { shareWebAudio, useWebAudio } from '../web_audio.js';\n" +
      "export type { ChatMessage } from '../chat.js';\n" +
      "export { exportOnnx, type OnnxOptions } from '../onnx.js';",
  ],
  ['train', "export { type Event, type StepOutput, type Summary, Trainer, type TrainerOptions } from '../trainer.js';"],
]);

/** Structs whose types are handwritten, to be narrower. A generated check makes tsc compare their fields with C++'s. */
const RETYPED = {
  trainer: ['train::TrainerOptions', 'train::Event', 'train::Summary'],
  'distributed/coordinator': ['CoordinatorOptions', 'WorkerInfo', 'Summary', 'Terms'].map(
    (name) => `distributed::${name}`,
  ),
  'distributed/worker': ['distributed::WorkerOptions', 'distributed::WorkerSummary'],
  'distributed/events': ['distributed::Payload', 'distributed::Event'],
  device: ['MemoryStats'],
  profiler: ['KernelEvent'],
  lora: ['nn::LoRAOptions'],
  quantize: ['nn::QuantizeOptions'],
  loader: ['data::DataLoaderOptions'],
  averaging: ['optim::swa_utils::AveragingOptions'],
};

const TYPE_IMPORTS = `import type { Device } from '../device.js';
import type { StateDict } from '../module.js';
import type { ParamGroup } from '../optimizer.js';
import type { DType, Index, Tensor } from '../tensor.js';
`;

/** @param {string} name */
const identifier = (name) => camelCase(name).replace(/^(var|in|new|default|function|delete|eval)$/, '$$$1');
/** @param {string} doc */
const comment = (doc) => (doc ? `/** ${prose(doc).replace(/`\w+`/g, camelCase)} */\n` : '');

/**
 * @param {string} type
 * @param {boolean} [result]
 * @returns {string}
 */
function typeOf(type, result = false) {
  const known = TYPES.get(type);
  if (known) return `${result ? known.at(-1) : known[0]}`;
  const [, template, inner = ''] = type.match(/^([\w:]+)<(.*)>$/) ?? [];
  if (template === 'std::optional') return `${typeOf(inner, result)} | null`;
  if (template === 'std::vector') return `${result ? '' : 'readonly '}(${typeOf(inner, result)})[]`;
  if (template === 'Future') return `Promise<${typeOf(inner || 'void', true)}>`;
  if (template === 'std::shared_ptr') return typeOf(inner, result);
  const struct = types.get(type);
  if (!struct) throw new Error(`${type} has no TypeScript type: add it to TYPES in tools/generate/typescript.mjs`);
  if (struct.functions.length > 0) return `import('./${struct.namespace}.js').${struct.name}`;
  const fields = struct.fields.map((field) => [
    `${camelCase(field.name)}${!result && field.fallback ? '?' : ''}`,
    typeOf(resolve(field.type, struct.namespace), result),
  ]);
  const list = fields.map((field) => field.join(': ')).join(', ');
  return `${isTuple(struct) ? `[${list}] & ` : ''}{ ${list} }`;
}

/** @param {Slot} slot */
function declare({ name, type, fallback }, spell = identifier) {
  const nullable = fallback === '{}' && /^(Tensor|TensorList|Operand|IntList|std::(array|vector).*)$/.test(type);
  return `${spell(name)}${fallback ? '?' : ''}: ${typeOf(type)}${nullable ? ' | null' : ''}`;
}

/**
 * Each way to call an overload: all by position, or the first few by position and the rest in an object.
 * @param {Slot[]} slots
 * @param {number} least How many arguments must be passed by position.
 */
function parameterLists(slots, least) {
  const given = (/** @type {number} */ count) =>
    slots
      .slice(0, count)
      .map((slot) =>
        declare(slot).replace(/\?: (.*)/s, (_, type) => `: undefined | ${type.includes('=>') ? `(${type})` : type}`),
      );
  const named = (/** @type {number} */ count) =>
    `{ ${slots
      .slice(count)
      .map((slot) => `${comment(slot.doc)}${declare(slot, camelCase)}`)
      .join('; ')} }`;
  const needed = slots.findLastIndex((slot) => !slot.fallback) + 1;
  const lists = [[...given(needed), ...slots.slice(needed).map((slot) => declare(slot))]];
  for (let count = least; count < slots.length; count++) lists.push([...given(count), `named: ${named(count)}`]);
  for (const [i, { variadic, name, type }] of slots.entries()) {
    if (!variadic) continue;
    const items = `${type.match(/<(.*)>/)?.[1] ?? 'number'}[]`;
    lists.push([...given(i), `...${name}: ${items}`]);
    if (i + 1 < slots.length) lists.push([...given(i), `...values: [...${items}, ${named(i + 1)}]`]);
  }
  return lists.map((list) => list.join(', '));
}

/** @param {Overload} overload */
const isInPlace = ({ name, slots }) => name.endsWith('_') && slots[0]?.type === 'Tensor';

/** Whether a call may have to wait for a download. A method never does: its code was loaded to make the object. */
const isAsync = (/** @type {Overload} */ overload) => !overload.owner && isLazy(dotted(overload));

/**
 * @param {Overload[]} overloads
 * @param {string} head What comes before the parameters.
 * @param {boolean} [receiver] Whether the first parameter is `this`.
 */
function signatures(overloads, head, receiver = false) {
  return overloads
    .flatMap((overload) =>
      namingErrors(overload, () => {
        const { slots, returns, doc } = overload;
        const given = isAsync(overload) && !returns.startsWith('Future') ? `Future<${returns}>` : returns;
        const result = receiver && isInPlace(overload) ? 'this' : given && typeOf(given, true);
        const lists = parameterLists(slots.slice(Number(receiver)), Number(!receiver && slots[0]?.type === 'Tensor'));
        return lists.map((list) => `${comment(doc)}${head}(${list})${result && `: ${result}`};\n`);
      }),
    )
    .join('');
}

/** @type {(name: string, overloads: Overload[]) => string} */
function binding(name, overloads) {
  if (overloads.some(isInPlace)) return `bindInPlace('${name}')`;
  const call = `${overloads.some(isAsync) ? 'bindLazy' : 'bind'}<never>('${name}')`;
  const type = types.get(overloads[0]?.returns.replace(/(Future|std::shared_ptr)<|>/g, '') ?? '');
  if (!type || type.functions.length === 0 || /^(Tensor|Device)$/.test(type.name)) return call;
  return `givingObjects(${call}, '${rootOf(type).name === 'Module' ? 'Module' : type.name}')`;
}
/** @param {string} name */
const constant = (name) => `$${name.replaceAll('.', '$')}`;
/** @param {string} name */
const namespaceOf = (name) => name.split('.').slice(0, -1).join('.');

const generated = [...functions].filter(([, entry]) => entry.generated);
const free = generated.filter(([, { overloads }]) => !overloads[0]?.owner);
/** The TypeScript class that wraps each class of module.h. */
const MIRRORS = new Map([
  ['Module', 'BuiltIn'],
  ['Layer', 'BuiltInLayer'],
  ['HookableLayer', 'BuiltInLayer'],
  ['Sequential', 'BuiltInSequential'],
  ['ModuleDict', 'BuiltIn'],
]);
const classes = [...plainClasses, ...derivedClasses].filter(
  ({ name }) => !MIRRORS.has(name) && !WRAPPED_CLASSES.test(name),
);

/** @type {(name: string, overloads: Overload[]) => string} */
function functionText(name, overloads) {
  const short = name.split('.').at(-1) ?? '';
  const type = `{\n${signatures(overloads, '')}}`;
  const declaration = `${comment(overloads[0]?.doc ?? '')}const ${identifier(short)}`;
  return `${declaration} = ${binding(name, overloads)} as ${type};\nexport { ${identifier(short)} as ${camelCase(short)} };\n`;
}

/**
 * Declares a field of a module. Parameters and buffers have one type, since only the constructor tells them apart.
 * @param {Scope} owner
 * @param {import('./parse.mjs').Variable} field
 */
function fieldText(owner, field) {
  const name = camelCase(field.name);
  if (tensorFields(owner).includes(field)) return `declare ${name}: ${typeOf(field.type)};\n`;
  /** @param {string} written */
  const moduleType = (written) => {
    if (written.endsWith('Sequential')) return 'BuiltInSequential';
    const type = classes.find((candidate) => qualified(candidate) === resolve(written, owner.namespace));
    return type ? `import('./${type.namespace.replaceAll('::', '.')}.js').${type.name}` : 'BuiltIn';
  };
  const [, item] = field.type.match(/ModuleList<(.*)>/) ?? [];
  const type = item ? `BuiltInList<${moduleType(item)}>` : moduleType(field.type);
  return `declare ${name}: ${type};\n`;
}

/** @param {Scope} type */
function classText(type) {
  const name = dotted(type);
  const isModule = rootOf(type).name === 'Module';
  const members = generated.filter(([, { overloads }]) => overloads[0]?.owner === type);
  const bindings = members.map(
    ([member, { overloads }]) => `const ${constant(member)} = ${binding(member, overloads)};\n`,
  );
  const methods = members.map(([member, { overloads }]) => {
    if (member === name) {
      return `${signatures(overloads, 'constructor')}constructor(...values: unknown[]) { super(${constant(name)}(...values)); }\n`;
    }
    const method = camelCase(overloads[0]?.name ?? '');
    return `${signatures(overloads, method)}${method}(...values: unknown[]): unknown { return ${constant(member)}(this, ...values); }\n`;
  });
  const fields = type.fields.map((field) => comment(field.doc) + fieldText(type, field));
  const options = functions.get(name)?.overloads[0]?.slots.map((slot) => camelCase(slot.name));
  // A module with no constructor is a base class, unless it has methods of its own and a function makes it.
  const isBase = classes.some((other) => other.base?.split('::').at(-1) === type.name);
  const isPublic = functions.has(name) || !type.base || (isModule && !isBase && members.length > 0);
  const base = type.base?.split('::').at(-1) ?? (type.name === 'Distribution' ? 'ScopedResource' : 'Resource');
  const registration =
    isModule && isPublic
      ? `classes.set('${name}', { type: ${type.name}, options: ${JSON.stringify(options ?? [])} });\n`
      : type.base
        ? ''
        : `adoptAs('${type.name}', ${type.name});\n`;
  return `${bindings.join('')}${comment(type.doc)}${isPublic ? 'export' : 'abstract'} class ${type.name} extends ${MIRRORS.get(base) ?? base} {
${fields.join('')}${methods.join('')}}\n${registration}`;
}

/** @type {(namespace: string, all: string[]) => string} */
function namespaceText(namespace, all) {
  const children = all.filter((child) => child && namespaceOf(child) === namespace);
  return [
    `${NOTICE}${TYPE_IMPORTS}import { bind, bindInPlace } from '../call.js';
import { BuiltIn, BuiltInLayer, type BuiltInList, type BuiltInSequential, classes } from '../built_in.js';
import { Resource, ScopedResource } from '../handle.js';
import { adoptAs, bindLazy, givingObjects } from '../objects.js';
import { LRScheduler, Optimizer } from '../optimizer.js';`,
    HANDWRITTEN.get(namespace) ?? '',
    ...children.map((child) => `export * as ${camelCase(child.split('.').at(-1) ?? '')} from './${child}.js';`),
    ...free
      .filter(([name]) => namespaceOf(name) === namespace)
      .map(([name, entry]) => functionText(name, entry.overloads)),
    ...classes.filter((type) => namespaceOf(dotted(type)) === namespace).map(classText),
  ].join('\n');
}

function methodsText() {
  const ops = free.filter(([name, { overloads }]) => !name.includes('.') && overloads.every(isMethod));
  /** @type {(inPlace: boolean) => string} */
  const names = (inPlace) =>
    ops.flatMap(([name, { overloads }]) => (overloads.some(isInPlace) === inPlace ? [name] : [])).join(' ');
  return `${NOTICE}${TYPE_IMPORTS}import { bind, bindInPlace, camelCase } from '../call.js';
import { Handle } from '../handle.js';

declare abstract class Methods extends Handle {
${ops.map(([name, { overloads }]) => signatures(overloads, camelCase(name), true)).join('')}}

/** The ops that are methods of a tensor. */
export const TensorOps = class extends Handle {} as unknown as typeof Methods;

// A loop makes the methods, since writing each out would enlarge the download.
function addMethods(names: string, binder: (name: string) => (receiver: unknown, ...values: unknown[]) => unknown) {
  for (const name of names.split(' ')) {
    const op = binder(name);
    function value(this: unknown, ...values: unknown[]) {
      return op(this, ...values);
    }
    Object.defineProperty(TensorOps.prototype, camelCase(name), { value, writable: true, configurable: true });
  }
}
addMethods('${names(false)}', bind);
addMethods('${names(true)}', bindInPlace);
`;
}

/** Bundlers find a file only if its path is written out. */
function partsText() {
  const parts = Object.keys(readParts());
  const builds = BUILDS.map((build) => {
    const urls = parts.map((part) => `${part}: () => new URL('./wasm/${build}.${part}.wasm', import.meta.url),\n`);
    return `'${build}': {\n${urls.join('')}},\n`;
  });
  return `${NOTICE}export const PART_URLS = {\n${builds.join('')}};\n`;
}

function fieldChecks() {
  const checks = Object.entries(RETYPED).flatMap(([file, structs]) =>
    structs.map((struct) => {
      const { name, fields = [] } = types.get(struct) ?? {};
      const names = fields.filter((field) => field.name !== 'group').map((field) => `${camelCase(field.name)}: 0`);
      return `void ({ ${names.join(', ')} } satisfies Record<keyof import('../${file}.js').${name}, 0>);\n`;
    }),
  );
  return `${NOTICE}${checks.join('')}export {};\n`;
}

/**
 * @param {string} version
 * @returns {Record<string, string>} The text of each file, by path.
 */
export function typescriptFiles(version) {
  const namespaces = [...new Set([...free.map(([name]) => name), ...classes.map(dotted)].map(namespaceOf))];
  const files = [
    ...namespaces.map((namespace) => [namespace || 'eg', namespaceText(namespace, namespaces)]),
    ['methods', methodsText()],
    ['fields', fieldChecks()],
    ['parts', partsText()],
    ['version', `${NOTICE}export const VERSION: string = '${version}';\n`],
  ];
  return Object.fromEntries(files.map(([name, text]) => [`bindings/js/src/generated/${name}.ts`, `${text}`]));
}
