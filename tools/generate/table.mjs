// Writes the C ABI's table, in the form that src/c_api/table.h describes.
import {
  derivedClasses,
  dotted,
  functions,
  holdsFunctions,
  isLazy,
  isTuple,
  nativeFunctions,
  qualified,
  resolve,
  rootOf,
  types,
} from './api.mjs';

/** @import { Overload, Slot } from './api.mjs' */
/** @import { Scope } from './parse.mjs' */

const overloads = [...functions.values(), ...nativeFunctions.values()].flatMap((entry) => entry.overloads);
/** The types that C++ gives to a host, and those that it takes: in calls, and in callbacks. */
const returned = [...overloads.map(({ returns }) => returns), 'train::Event'];
const given = [
  ...overloads.flatMap(({ slots }) => slots.map(({ type }) => type)),
  'train::StepOutput',
  'distributed::Payload',
];

/**
 * The structs and classes that occur in some types, each after those of its fields.
 * @param {string[]} written
 * @returns {Scope[]}
 */
function structsIn(written) {
  const names = written.flatMap((type) => type.replace(/shared_ptr<.*>/, '').match(/[\w:]+/g) ?? []);
  const found = names.flatMap((name) => types.get(name) ?? []).filter((type) => !type.base);
  const inner = (/** @type {Scope} */ type) =>
    structsIn(type.fields.map((field) => resolve(field.type, type.namespace)));
  return [...new Set(found.flatMap((type) => [...inner(type), type]))].filter(({ name }) => !OWN_FORM.test(name));
}

/** Those that types.h and results.h convert themselves. */
const OWN_FORM = /^(Tensor|Device|Operand|Index|Padding|ParamGroup|TensorList)$/;

/** @param {Scope} type A struct becomes a map or a tuple, and an object of a class an instance. */
function converter(type) {
  const fields = type.fields.map(({ name }) => `{"${name}", to_value(s.${name})}`).join(', ');
  const value =
    fields && !holdsFunctions(type)
      ? `record(${isTuple(type) ? 'EG_TUPLE' : 'EG_MAP'}, {${fields}})`
      : `to_value(std::make_shared<${qualified(type)}>(s))`;
  return `template <> struct Result<${qualified(type)}> { static eg_value convert(const ${qualified(type)}& s) { return ${value}; } };\n`;
}

/** @param {Scope} type A struct is read from a map. */
function reader(type) {
  if (type.fields.length === 0) return '';
  const struct = qualified(type);
  const fits = type.fields.map(
    ({ name, fallback }) => `fits_field<decltype(${struct}::${name})>(v, "${name}", ${!fallback})`,
  );
  const held = `from_instance<${struct}${type.name === 'Model' ? ', nn::Module' : ''}>(v)`;
  const [isHeld, giveHeld] = holdsFunctions(type) ? [`${held} || `, `if (auto s = ${held}) return *s; `] : ['', ''];
  return `template <> struct Type<${struct}> {
  static std::string name() { return "a map of ${type.fields.map(({ name }) => name).join(', ')}"; }
  static bool accepts(const eg_value& v) { return ${isHeld}(${fits.join(' && ')}); }
  static ${struct} read(const eg_value& v) { ${giveHeld}${struct} s; ${type.fields.map(({ name }) => `read_field(v, "${name}", s.${name}); `).join('')}return s; }
};\n`;
}

/** @param {Overload} overload */
function slotsOf({ owner, name, slots }) {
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
 * The statements that make the call, from the Arguments `a`.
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

const nativeOnly = (/** @type {string} */ text) => `#ifndef __EMSCRIPTEN__\n${text}#endif\n`;

/** Each function's overloads, as parameters and a body, in the order of the names. */
function rows() {
  return [...functions, ...nativeFunctions]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { overloads }]) => ({
      name,
      overloads: overloads.map((overload) => ({ parameters: slotsOf(overload).map(parameter), body: body(overload) })),
    }));
}

/**
 * @param {string} version
 * @returns {Record<string, string>} The text of each file, by path.
 */
export function tableFiles(version) {
  // Functions that are written alike, such as "relu" and "F.relu", share their arrays.
  /** @type {Map<string, string>} */
  const arrays = new Map();
  /** @type {Map<string, string>} */
  const nativeArrays = new Map();
  /** @type {(home: typeof arrays, type: string, name: string, items: string[]) => string} */
  const array = (home, type, name, items) => {
    const text = `${type} @[] = {${items.join(', ')}}`;
    if (!home.has(text)) home.set(text, name);
    return items.length > 0 ? `${home.get(text)}` : '{}';
  };
  const definitions = (/** @type {typeof arrays} */ home) =>
    [...home].map(([text, name]) => `constexpr ${text.replace('@', name)};\n`).join('');
  /** @type {string[]} These have names, by which bindings/js/split.mjs finds them. */
  const laterThunks = [];
  const entries = rows().map(({ name, overloads }) => {
    const identifier = `k_${name.replaceAll('.', '_').replace(/_$/, '_in_place')}`;
    const home = nativeFunctions.has(name) ? nativeArrays : arrays;
    const items = overloads.map(({ parameters, body }, i) => {
      const list = parameters.length > 0 ? array(home, 'Parameter', `${identifier}_${i}`, parameters) : '{}';
      const thunk = `(const Arguments&${/\ba\./.test(body) ? ' a' : ''}) { ${body} }`;
      if (home === nativeArrays || !isLazy(name)) return `{${list}, []${thunk}}`;
      laterThunks.push(`static eg_value later_${identifier}_${i}${thunk}\n`);
      return `{${list}, later_${identifier}_${i}}`;
    });
    const entry = `    {"${name}", ${array(home, 'Overload', identifier, items)}},\n`;
    return home === nativeArrays ? nativeOnly(entry) : entry;
  });

  const roots = derivedClasses.map((type) => {
    return `template <> struct RootOf<${qualified(type)}> { using Type = ${qualified(rootOf(type))}; };\n`;
  });
  const names = derivedClasses
    .filter((type) => rootOf(type).name === 'Module')
    .map((type) => `  if (type == typeid(${qualified(type)})) return "${dotted(type)}";\n`);

  return {
    'src/c_api/generated/table.cpp': `// Generated from the public headers by \`npm run generate\`. Do not edit.
// clang-format off
// NOLINTBEGIN
#include "c_api/table.h"

#include "c_api/host.h"
#include "c_api/native/modules.h"
#include "everygrad/everygrad.h"
#include "io/hub/hub.h"

namespace everygrad::c_api {

static_assert(Arguments::kCapacity >= ${Math.max(...overloads.map(({ slots, owner, name }) => slots.length + Number(!!owner && owner.name !== name)))});

${roots.join('')}
${structsIn(given).map(reader).join('')}
${structsIn(returned).map(converter).join('')}
${laterThunks.join('')}
${definitions(arrays)}
${nativeOnly(definitions(nativeArrays))}
constexpr Function kFunctions[] = {
${entries.join('')}};

std::span<const Function> functions() { return kFunctions; }

std::string_view class_name(const std::type_info& type) {
${names.join('')}  return "";
}

}  // namespace everygrad::c_api

const char* eg_version() { return "${version}"; }
// NOLINTEND
`,
  };
}
