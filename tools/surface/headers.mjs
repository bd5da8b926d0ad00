// The public surface of the C++ headers and of the C ABI, as one line for each declaration.
import { readFileSync } from 'node:fs';
import { functions, nativeFunctions } from '../generate/api.mjs';
import { isInternal, readDeclarations, root } from '../generate/clang.mjs';
import { publicFiles } from '../generate/parse.mjs';

/** @import { Declaration } from '../generate/clang.mjs' */

const C_HEADER = 'include/everygrad/c_api.h';
/** The released snapshot numbers this one method like a field. */
const NUMBERED_METHOD = 'everygrad::autograd::CustomFunction::apply';

/** @type {(declaration: Declaration, scope: string) => boolean} */
function isPublic(declaration, scope) {
  const { access, kind, name, node, isTemplate } = declaration;
  if (isInternal(declaration) || name === 'promise_type') return false;
  // What a macro declares has only the macro's name for its text.
  if (/^EVERYGRAD_\w+$/.test(declaration.text)) return false;
  if (kind === 'CXXRecordDecl' && !node.completeDefinition && !isTemplate) return false;
  // Users derive their own optimizers and schedules. The protected members of the layers' bases are not for them.
  return access === 'public' || (access === 'protected' && scope.includes('::optim::'));
}

/**
 * A struct's fields and an enum's values are numbered, since programs rely on their order.
 * @param {Declaration[]} declarations
 * @param {string} scope
 * @param {boolean} [isStruct]
 * @returns {Generator<string>}
 */
function* linesOf(declarations, scope, isStruct = false) {
  let place = 0;
  for (const { kind, name, text, node, members } of declarations.filter((one) => isPublic(one, scope))) {
    const isNumbered =
      kind === 'EnumConstantDecl' || (isStruct && kind === 'FieldDecl') || `${scope}::${name}` === NUMBERED_METHOD;
    if (kind !== 'NamespaceDecl') yield `${scope}${isNumbered ? ` #${place++}` : ''}: ${text}`;
    if (/^(Namespace|CXXRecord|Enum)Decl$/.test(kind)) {
      yield* linesOf(members, scope ? `${scope}::${name}` : name, node.tagUsed === 'struct');
    }
  }
}

export function cppSurface() {
  const headers = publicFiles.filter((file) => file.endsWith('.h') && file !== C_HEADER);
  const includes = headers.map((file) => `#include <${file.replace('include/', '')}>`);
  return [...includes, ...linesOf(readDeclarations(headers, 'everygrad'), '')];
}

/**
 * C defines a type as `typedef struct name { ... } name`. Its head and its name each get a line, as do those of a union.
 * @param {Declaration} declaration
 */
function cLinesOf({ kind, name, text, node, members }) {
  if (kind === 'CXXRecordDecl' && !node.completeDefinition) return [];
  if (kind === 'TypedefDecl' && text.includes('{')) return [`C: ${name}`];
  if (kind !== 'CXXRecordDecl' && kind !== 'EnumDecl') return [`C: ${text}`];
  const fields = members
    .filter((member) => member.kind !== 'CXXRecordDecl')
    .flatMap((member) => (member.type.endsWith('}') ? [member.type, member.name] : member.text));
  return [`C: typedef ${text}`, ...fields.map((field, place) => `C::${name} #${place}: ${field}`)];
}

/**
 * A function's arguments are already in the C++ surface, so its name is enough. A function that no public header
 * declares is public only if the manual names it, and its line then has its arguments.
 */
export function cSurface() {
  const manual = readFileSync(`${root}/docs/c-api.md`, 'utf8');
  const called = [...functions, ...nativeFunctions].flatMap(([name, { overloads }]) => {
    if (!/^host\.|^io\.hub_/.test(name)) return [name];
    const signatures = overloads.map(({ slots }) => `${name}(${slots.map(({ text }) => text).join(', ')})`);
    return manual.includes(`\`${name}(`) ? signatures : [];
  });
  return [...readDeclarations([C_HEADER], 'eg_').flatMap(cLinesOf), ...called];
}
