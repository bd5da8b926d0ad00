// Writes the Kotlin API: a file for each namespace, with its functions, classes and structs; and Tensor's methods.
import {
  baseOf,
  camelCase,
  derivedClasses,
  dotted,
  functions,
  namingErrors,
  nativeFunctions,
  plainClasses,
  tensorFields,
} from './api.mjs';
import { classOf, formOf, formOfField, nullable, packageOf, records } from './kotlin_types.mjs';
import { isMethod, prose } from './ops.mjs';

/** @import { Overload, Slot } from './api.mjs' */
/** @import { Scope } from './parse.mjs' */

const FOLDER = 'bindings/android/everygrad/src/main/kotlin/everygrad/generated';
const NOTICE = '// Generated from the public headers by `npm run generate`. Do not edit.\n';

/** Functions whose Kotlin is generated, though TypeScript wraps them by hand or lacks them. */
const ALSO =
  /^(checkpoint|manual_seed|synchronize|set_debug_mode|nn\.utils\.\w+_norm|io\.(export_onnx|\w+_file|open_(folder|storage)))$/;
const HANDWRITTEN_CLASSES = /^(Module|(Hookable)?Layer|Sequential|ModuleDict)$/;

/** Members that are written by hand. Each replaces the generated members of the same name. */
const MEMBERS = new Map([
  [
    'train.Trainer.fit',
    `/** Advances until \`done\`. Interrupting the thread cancels the run, which saves first. */
fun fit(onEvent: (Event) -> Unit = {}): Summary = fitInterruptibly(this, onEvent)\n`,
  ],
  [
    'data.DataLoader.iterator',
    `/** One epoch. Each batch is closed when the next is taken, unless it is passed to \`keep\`. */
operator fun iterator(): Iterator<List<Tensor>> = epochOf(this)\n`,
  ],
]);

/** @param {string} name */
const identifier = (name) => camelCase(name).replace(/^(va[rl]|in|is|as|fun|object)$/, '`$1`');
/** @param {string} doc */
const comment = (doc) => (doc ? `/** ${prose(doc).replace(/`\w+`/g, camelCase)} */\n` : '');
/** @param {string} text */
const indent = (text) => text.replace(/^(?=.)/gm, '    ');
/** Returns a C++ default value if Kotlin spells it the same way. */
const literal = (text = '') => text.match(/^(true|false|-?\d[\d.]*(e-?\d+)?|"[^"$]*")$/)?.[0];
/** @param {Slot} slot */
const isFlag = ({ type }) => /^std::(true|false)_type$/.test(type);

/**
 * A parameter's declaration, and what is passed for it.
 * @param {Slot} slot
 * @param {boolean} spread Whether to take a variadic list of integers as separate arguments.
 */
function parameter({ name, type, fallback, options, initial, variadic }, spread) {
  const own = identifier(name);
  if (variadic && spread) return { text: `vararg ${own}: Int`, value: `${own}.toList()` };
  if (name === 'path') return { text: 'path: java.io.File', value: 'path.path' };
  const shown = literal(options ? initial : fallback);
  const form = formOf(variadic && type === 'IntList' ? 'Shape' : type, name);
  const { given, write = String } = fallback && !shown ? nullable(form) : form;
  const end = fallback ? ` = ${shown ?? 'null'}` : '';
  return { text: `${own}: ${given}${end}`, value: `${write(own)}${end === ' = null' ? ' ?: Absent' : ''}` };
}

/**
 * The declarations for one overload: of a constructor, a method or a function.
 * @param {string} name
 * @param {Overload} overload
 * @param {boolean} [receiver] Whether the first parameter is `this`.
 */
function declarations(name, overload, receiver = false) {
  const { owner, slots, returns, doc } = overload;
  const isConstructor = owner?.name === overload.name;
  const own = slots.slice(Number(receiver));
  const spreads = own.some(({ variadic, type }) => variadic && type === 'IntList') ? [false, true] : [false];
  return spreads.map((spread) => {
    const list = own.map((slot) => (isFlag(slot) ? { value: `${/true/.test(slot.type)}` } : parameter(slot, spread)));
    const self = receiver || (owner && !isConstructor) ? ['this'] : [];
    const call = `callNative(${[`"${name}"`, ...self, ...list.map(({ value }) => value)].join(', ')})`;
    const parameters = list.flatMap((item) => ('text' in item ? item.text : [])).join(', ');
    const notes = own.filter((slot) => slot.doc).map((slot) => ` \`${slot.name}\`: ${slot.doc}`);
    const head = comment(`${doc}${notes.join('')}`.trim());
    if (isConstructor) return `${head}constructor(${parameters}) : this(${call} as Handle)\n`;
    const { taken, read } = formOf(returns);
    const target = receiver ? 'this as Tensor' : identifier(slots[0]?.name ?? '');
    const isInPlace = overload.name.endsWith('_') && slots[0]?.type === 'Tensor' && returns === 'Tensor';
    const body = isInPlace ? `inPlace(${target}, ${call})` : read(call);
    const ending = taken === 'Unit' ? ` { ${call} }` : `: ${taken} = ${body}`;
    return `${head}fun ${identifier(overload.name)}(${parameters})${ending}\n`;
  });
}

const bound = [...functions, ...nativeFunctions].filter(
  ([name, { generated }]) => (generated || ALSO.test(name)) && name !== 'io.open_hub',
);

/** @type {(wanted: (name: string, overload: Overload) => boolean, receiver?: boolean) => string} */
function textOf(wanted, receiver) {
  const texts = bound.flatMap(([name, { overloads }]) =>
    overloads.flatMap((one) =>
      wanted(name, one) && !MEMBERS.has(name) ? namingErrors(one, () => declarations(name, one, receiver)) : [],
    ),
  );
  return [...new Set(texts)].join('');
}

/** @type {(owner: Scope, field: import('./parse.mjs').Variable) => string} A tensor or a child of a module. */
function fieldText(owner, field) {
  const [name, key] = [identifier(field.name), `"${field.name}"`];
  const [, item] = field.type.match(/ModuleList<(.*)>/) ?? [];
  const type = (item ?? field.type).replace(/Sequential$/, 'Layer');
  const { taken, read } = formOfField(owner, { ...field, type });
  if (tensorFields(owner).includes(field)) {
    return `var ${name}: ${taken}\n    get() = ${read(`member(${key})`)}\n    set(value) = setMember(${key}, value)\n`;
  }
  if (!item) return `val ${name}: ${taken} get() = ${read(`child(${key})`)}\n`;
  const children = `everygrad.nn.Module(child(${key}) as Handle).childHandles().values`;
  return `val ${name}: List<${taken}> get() = ${children}.map { ${read('it')} }\n`;
}

/** @param {Scope} type */
function classText(type) {
  const base = baseOf(type);
  const isBase = derivedClasses.some((other) => baseOf(other) === type);
  const members = [
    textOf((_, { owner }) => owner === type),
    ...[...MEMBERS].filter(([name]) => name.startsWith(`${dotted(type)}.`)).map(([, text]) => text),
    ...type.fields.map((field) => comment(field.doc) + fieldText(type, field)),
  ];
  const head = `${isBase ? 'open ' : ''}class ${type.name} internal constructor(handle: Handle)`;
  return `\n${comment(type.doc)}${head} : ${base ? classOf(base) : 'Resource'}(handle) {\n${indent(members.join(''))}}\n`;
}

/** @type {(kind: string, fallback?: string) => string} */
function fieldDefault(kind, fallback) {
  const empty = kind.endsWith('?') ? 'null' : kind.startsWith('Map') ? 'emptyMap()' : 'emptyList()';
  if (fallback === '{}' && /^(Map|List)|\?$/.test(kind)) return ` = ${empty}`;
  const shown = literal(fallback);
  return shown ? ` = ${kind.startsWith('Double') && /^-?\d+$/.test(shown) ? `${shown}.0` : shown}` : '';
}

/** @param {Scope} type */
function recordText(type) {
  const fields = type.fields.map((field) => ({ ...field, ...formOfField(type, field), own: identifier(field.name) }));
  const list = fields.map((f) => `${comment(f.doc)}val ${f.own}: ${f.taken}${fieldDefault(f.taken, f.fallback)},\n`);
  return `\n${comment(type.doc)}data class ${type.name}(\n${indent(list.join(''))}) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf(${fields.map((f) => `"${camelCase(f.name)}" to ${f.own}`).join(', ')})
    internal companion object {
        fun from(map: Map<*, *>): ${type.name} = ${type.name}(${fields.map((f) => f.read(`map["${camelCase(f.name)}"]`)).join(', ')})
    }\n}\n`;
}

/** @returns {Record<string, string>} The text of each file, by path. */
export function kotlinFiles() {
  /** @type {Map<string, string>} */
  const texts = new Map();
  const add = (/** @type {string} */ namespace, /** @type {string} */ text) =>
    texts.set(packageOf(namespace), (texts.get(packageOf(namespace)) ?? '') + text);
  /** @type {(name: string, overload: Overload) => boolean} */
  const isOfTensor = (name, overload) => !name.includes('.') && isMethod(overload);

  add(
    '',
    `\n/** The ops that are methods of a tensor. */\nsealed class TensorOps(handle: Handle) : Resource(handle) {\n`,
  );
  add('', `${indent(textOf(isOfTensor, true))}}\n`);
  add(
    '',
    `\n/** PyTorch's \`torch.nn.functional\`. */\nobject F {\n${indent(textOf((name) => name.startsWith('F.')))}}\n`,
  );
  for (const namespace of new Set(bound.flatMap(([, { overloads }]) => overloads.map((one) => one.namespace)))) {
    const isFree = (/** @type {string} */ name, /** @type {Overload} */ one) =>
      one.namespace === namespace &&
      !one.owner &&
      !name.startsWith('F.') &&
      !isOfTensor(name, one) &&
      !(name.startsWith('special.') && !namespace);
    add(namespace, `\n${textOf(isFree)}`);
  }
  for (const type of new Set([...plainClasses, ...derivedClasses])) {
    if (!HANDWRITTEN_CLASSES.test(type.name)) add(type.namespace, classText(type));
  }
  for (const type of records) add(type.namespace, recordText(type));

  return Object.fromEntries(
    [...texts].map(([name, text]) => {
      const local = text.replace(new RegExp(`\\b(${name}|everygrad)\\.(?=[A-Z])`, 'g'), '');
      const head = `${NOTICE}package ${name}\n${name === 'everygrad' ? '' : '\nimport everygrad.*\n'}`;
      return [`${FOLDER}/${name.split('.').at(-1)}.kt`, head + local];
    }),
  );
}
