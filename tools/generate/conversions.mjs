// Writes the C++ that converts structs to and from the C ABI's values, and that names each class's root and constructor.
import {
  derivedClasses,
  dotted,
  functions,
  holdsFunctions,
  isTuple,
  nativeFunctions,
  qualified,
  resolve,
  rootOf,
  types,
} from './api.mjs';

/** @import { Scope } from './parse.mjs' */

/** The types that src/c_api/types.h and results.h convert by hand. */
const HANDWRITTEN = /^(Tensor|Device|Operand|Index|ParamGroup|TensorList|JsonObject|ChatMessage)$/;

/** The structs and classes that some C++ types mention. */
export const typesIn = (/** @type {string[]} */ written) =>
  written.flatMap((type) => type.match(/[\w:]+/g) ?? []).flatMap((name) => types.get(name) ?? []);

/**
 * The structs that some C++ types hold by value, including those in the structs' fields.
 * @param {string[]} written
 * @returns {Scope[]}
 */
function structsIn(written) {
  const found = typesIn(written.map((type) => type.replace(/shared_ptr<.*>/, ''))).filter((type) => !type.base);
  const inner = (/** @type {Scope} */ type) =>
    structsIn(type.fields.map((field) => resolve(field.type, type.namespace)));
  return [...new Set(found.flatMap((type) => [...inner(type), type]))].filter(({ name }) => !HANDWRITTEN.test(name));
}

/**
 * The text of a generated C++ file.
 * @param {string[]} headers Paths from the repository's root.
 * @param {string} code
 */
export function cppFile(headers, code, isHeader = false) {
  const paths = new Set(headers.map((header) => header.replace(/^(include|src)\//, '')));
  const includes = [...paths].sort().map((path) => `#include "${path}"\n`);
  return `// Generated from the public headers by \`npm run generate\`. Do not edit.
// clang-format off
// NOLINTBEGIN
${isHeader ? '#pragma once\n\n' : ''}${includes.join('')}
${code}
// NOLINTEND
`;
}

/** @param {Scope} type A struct becomes a map or a tuple, and an object of a class becomes a handle. */
function writer(type) {
  const struct = qualified(type);
  const fields = type.fields.map(({ name }) => `{"${name}", to_value(s.${name})}`).join(', ');
  const value =
    fields && !holdsFunctions(type)
      ? `record(${isTuple(type) ? 'EG_TUPLE' : 'EG_MAP'}, {${fields}})`
      : `to_value(std::make_shared<${struct}>(s))`;
  return `eg_value Result<${struct}>::convert(const ${struct}& s) { return ${value}; }\n`;
}

/** @param {Scope} type A struct is read from a map. One that holds functions may also be read from a handle. */
function reader(type) {
  const struct = qualified(type);
  const names = type.fields.map(({ name }) => name);
  const fits = type.fields.map(
    ({ name, fallback }) => `fits_field<decltype(${struct}::${name})>(v, "${name}", ${!fallback})`,
  );
  const reads = names.map((name) => `read_field(v, "${name}", s.${name}); `);
  const held = `from_instance<${struct}${type.name === 'Model' ? ', nn::Module' : ''}>(v)`;
  const [isHeld, returnHeld] = holdsFunctions(type) ? [`${held} || `, `if (auto s = ${held}) return *s; `] : ['', ''];
  return `std::string Type<${struct}>::name() { return "a map of ${names.join(', ')}"; }
bool Type<${struct}>::accepts(const eg_value& v) { return ${isHeld}(${fits.join(' && ')}); }
${struct} Type<${struct}>::read(const eg_value& v) { ${returnHeld}${struct} s; ${reads.join('')}return s; }\n`;
}

/** @returns {Record<string, string>} The text of each file, by path. */
export function conversionFiles() {
  const overloads = [...functions.values(), ...nativeFunctions.values()].flatMap((entry) => entry.overloads);
  // The named types occur only in the signatures of callbacks.
  const results = structsIn([...overloads.map(({ returns }) => returns), 'train::Event']);
  const parameters = structsIn([
    ...overloads.flatMap(({ slots }) => slots.map(({ type }) => type)),
    'train::StepOutput',
    'distributed::Payload',
  ]).filter(({ fields }) => fields.length > 0);
  const modules = derivedClasses.filter((type) => rootOf(type).name === 'Module');

  // The header only names the types, so that each file of the table includes just the headers that it uses.
  const named = new Set([...derivedClasses.flatMap((type) => [rootOf(type), type]), ...parameters, ...results]);
  const forwards = [...named].map(
    ({ namespace, keyword, name }) => `namespace everygrad${namespace && `::${namespace}`} { ${keyword} ${name}; }\n`,
  );
  const declarations = [
    ...derivedClasses.map(
      (type) => `template <> struct RootOf<${qualified(type)}> { using Type = ${qualified(rootOf(type))}; };\n`,
    ),
    ...parameters.map((type) => `EVERYGRAD_DECLARE_TYPE(Self, ${qualified(type)});\n`),
    ...results
      .map(qualified)
      .map((struct) => `template <> struct Result<${struct}> { static eg_value convert(const ${struct}& s); };\n`),
  ];
  const classNames = modules.map((type) => `  if (type == typeid(${qualified(type)})) return "${dotted(type)}";\n`);

  return {
    'src/c_api/generated/conversions.h': cppFile(
      ['c_api/table.h'],
      `${forwards.join('')}
namespace everygrad::c_api {

${declarations.join('')}
}  // namespace everygrad::c_api`,
      true,
    ),
    'src/c_api/generated/conversions.cpp': cppFile(
      ['c_api/generated/conversions.h', ...[...parameters, ...results, ...modules].map(({ file }) => file)],
      `namespace everygrad::c_api {

${parameters.map(reader).join('')}
${results.map(writer).join('')}
std::string_view class_name(const std::type_info& type) {
${classNames.join('')}  return "";
}

}  // namespace everygrad::c_api`,
    ),
  };
}
