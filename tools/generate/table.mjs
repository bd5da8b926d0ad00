// Writes the C ABI's table, in the form that src/c_api/table.h describes. The functions are divided among several
// files, which compile in parallel, and table.cpp lists them all by name.
import { functions, isLazy, nativeFunctions, qualified, rootOf } from './api.mjs';
import { cppFile, typesIn } from './conversions.mjs';

/** @import { Overload, Slot } from './api.mjs' */

/**
 * The file that defines a function. Each file costs a parse of its headers, so small namespaces share one.
 * bindings/js/parts.json lists the folder `lazy`, and the wasm build leaves out any folder `native`.
 * @type {(name: string, overloads: Overload[]) => string}
 */
function fileOf(name, [first]) {
  if (nativeFunctions.has(name)) return 'native/functions';
  if (isLazy(name)) return name.startsWith('io.') ? 'lazy/io' : 'lazy/tasks';
  if (first?.file.endsWith('/ops.h')) return 'ops';
  if (first?.file.endsWith('/functional.h')) return 'functional';
  if (/^(nn|models)\./.test(name)) return 'nn';
  return /^(optim|data|train)\./.test(name) ? 'training' : 'core';
}

/** An overload's arguments. A method's first is its object. */
function slotsOf(/** @type {Overload} */ { owner, name, slots }) {
  const self = owner && owner.name !== name ? [{ type: qualified(owner), name: 'self', doc: '', text: '' }] : [];
  return /** @type {Slot[]} */ ([...self, ...slots]);
}

/** Aliases that accept more than the types that they stand for. */
const ACCEPTED = new Map([
  ['OptionalTensor', 'std::optional<Tensor>'],
  ['OutputSize', 'SizesOrNone'],
]);

/** @param {Slot} slot */
function parameter({ type, name, fallback, variadic }) {
  return `parameter<${ACCEPTED.get(type) ?? type}>("${name}", ${!fallback}${variadic ? ', true' : ''})`;
}

/**
 * The statements that read the Arguments `a`, make the call, and return its result.
 * @param {Overload} overload
 */
function body(overload) {
  const { owner, name, returns } = overload;
  const slots = slotsOf(overload);
  let statements = '';
  const list = overload.parameters.map(({ type, name, fallback }) => {
    const index = slots.findIndex((slot) => slot.name === name && !slot.options);
    if (index >= 0 && fallback === '{}') return `a.get_or_empty<${type}>(${index})`;
    if (index >= 0) return `a.get<${type}>(${index}${fallback ? `, ${fallback}` : ''})`;
    statements += `${type} ${name}; `;
    for (const [i, slot] of slots.entries()) {
      if (slot.options === name) statements += `a.assign(${i}, ${name}.${slot.name}); `;
    }
    return name;
  });
  if (owner?.name === name) {
    return `${statements}return a.adopt<${qualified(rootOf(owner))}>(new ${qualified(owner)}(${list.join(', ')}));`;
  }
  const callee = owner ? `a.get<${qualified(owner)}>(0).${name}` : `everygrad::${qualified(overload)}`;
  const call = `${callee}(${list.join(', ')})`;
  if (returns === 'void') return `${statements}${call}; return kNone;`;
  return `${statements}return to_value(${call}${returns.startsWith('Future') ? ', a.owner()' : ''});`;
}

/** One generated file of functions. Equal definitions, such as those of "relu" and "F.relu", are written once. */
class FunctionFile {
  headers = ['c_api/generated/conversions.h'];
  /** @type {Map<string, string>} The name of each definition, by its text with "@" for the name. */
  #names = new Map();

  /** @type {(name: string, text: string) => string} Returns the name of the first equal definition. */
  #define(name, text) {
    const first = this.#names.get(text) ?? name;
    this.#names.set(text, first);
    return first;
  }

  /** @type {(name: string, overloads: Overload[]) => string} Returns the name of the function's array of overloads. */
  add(name, overloads) {
    const identifier = name.replaceAll('.', '_').replace(/_$/, '_in_place');
    const items = overloads.map((overload, i) => {
      const slots = slotsOf(overload);
      const used = typesIn([overload.returns, ...slots.map(({ type }) => type)]);
      this.headers.push(overload.file, ...used.map(({ file }) => file));

      const array = `constexpr Parameter @[] = {${slots.map(parameter).join(', ')}};`;
      const parameters = slots.length > 0 ? this.#define(`k_${identifier}_${i}`, array) : '{}';
      const statements = body(overload);
      const thunk = `static eg_value @(const Arguments&${/\ba\./.test(statements) ? ' a' : ''}) { ${statements} }`;
      return `{${parameters}, ${this.#define(`call_${identifier}_${i}`, thunk)}}`;
    });
    return this.#define(`k_${identifier}`, `extern constexpr Overload @[] = {${items.join(', ')}};`);
  }

  text() {
    const definitions = [...this.#names].map(([text, name]) => `${text.replace('@', name)}\n`);
    const code = `namespace everygrad::c_api {\n\n${definitions.join('')}\n}  // namespace everygrad::c_api`;
    return cppFile(this.headers, code);
  }
}

/**
 * @param {string} version
 * @returns {Record<string, string>} The text of each file, by path.
 */
export function tableFiles(version) {
  /** @type {Map<string, FunctionFile>} */
  const files = new Map();
  /** @type {Set<string>} */
  const declarations = new Set();
  const sorted = [...functions, ...nativeFunctions].sort(([a], [b]) => (a < b ? -1 : 1));
  const entries = sorted.map(([name, { overloads }]) => {
    const path = `src/c_api/generated/${fileOf(name, overloads)}.cpp`;
    const file = files.get(path) ?? new FunctionFile();
    files.set(path, file);
    const array = file.add(name, overloads);
    declarations.add(`extern const Overload ${array}[${overloads.length}];\n`);
    const entry = `    {"${name}", ${array}},\n`;
    return nativeFunctions.has(name) ? `#ifndef EVERYGRAD_JS_HOST\n${entry}#endif\n` : entry;
  });
  const counts = sorted.flatMap(([, { overloads }]) => overloads.map((overload) => slotsOf(overload).length));

  const index = `namespace everygrad::c_api {

static_assert(Arguments::kCapacity >= ${Math.max(...counts)});

${[...declarations].join('')}
constexpr Function kFunctions[] = {
${entries.join('')}};

std::span<const Function> functions() { return kFunctions; }

}  // namespace everygrad::c_api

const char* eg_version() { return "${version}"; }`;

  return {
    ...Object.fromEntries([...files].map(([path, file]) => [path, file.text()])),
    'src/c_api/generated/table.cpp': cppFile(['c_api/table.h'], index),
  };
}
