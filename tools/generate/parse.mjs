// Sorts the declarations of the headers into functions, classes and fields. Each public declaration must be bound, be
// marked "Internal", or match one of the rules below for C++ only. Any other is an error.
import { readdirSync } from 'node:fs';
import { FUNCTIONS, isInternal, readDeclarations, root } from './clang.mjs';

/** @import { Declaration } from './clang.mjs' */
/**
 * @typedef {object} Variable A parameter or a field.
 * @property {string} type Without `const` and `&`.
 * @property {string} name
 * @property {string} [fallback] Its default value.
 * @property {string} doc
 * @property {string} text The whole declaration.
 */
/**
 * @typedef {object} Callable
 * @property {string} name
 * @property {string} namespace
 * @property {string} file
 * @property {string} returns
 * @property {Variable[]} parameters
 * @property {string} doc
 * @property {string} section The heading above it in its header, if any.
 */
/**
 * @typedef {object} Scope A header, struct or class, with its public members.
 * @property {string} name For a header, its path below `include/everygrad` or `src`, without ".h".
 * @property {string} namespace Below `everygrad`, such as "nn".
 * @property {string} file
 * @property {string} doc
 * @property {string} [keyword] "struct" or "class".
 * @property {string} [base]
 * @property {Variable[]} fields
 * @property {Callable[]} functions A constructor has the name of its class, and an empty `returns`.
 * @property {Scope[]} types
 */

/** The public headers that are not bound. Bindings convert or rewrite their types by hand. */
const CPP_ONLY_HEADERS = [
  ...['c_api', 'dtype', 'error', 'future', 'operators', 'shape', 'state_dict'],
  // src/c_api/host.h declares the forms of these that bindings call.
  ...['custom_kernel', 'interop'],
  // These are separate native libraries.
  ...['distributed/mpi', 'distributed/network'],
];

/** The private headers that are bound. */
const PRIVATE_HEADERS = ['src/c_api/host.h', 'src/c_api/native/modules.h', 'src/io/hub/hub.h'];

/**
 * Headers of which only the matching functions are bound. Each binding wraps those by hand, as properties and the like.
 * @type {Record<string, RegExp>}
 */
export const PARTLY_BOUND = {
  tensor:
    /^(shape|size|dtype|device|requires_grad_?|is_leaf|(set_)?grad|retain_grad|backward|read_bytes|format|where)$/,
  device: /^(kind|name|features|reason|is_lost|synchronize|memory|empty_cache|set_default_device|set_debug_mode)$/,
  module: /^(train|load_state_dict|forward)$/,
  autograd: /grad_enabled$|^(grad|checkpoint)$/,
  autocast: /autocast_dtype$/,
  random: /^manual_seed$/,
  profiler: /./,
};

/** Single declarations that are for C++ only, by their names below `everygrad`. */
const CPP_ONLY = new Set([
  // Bindings write a padding as a number, a list or a string, and `kInputSize` as null.
  'Padding',
  'kInputSize',
  // Each binding iterates over `next` in its own way.
  ...['Iterator', 'begin', 'end'].map((name) => `data::DataLoader::${name}`),
  // Bindings call `split_indices` and "host.group_options" instead.
  'data::random_split',
  'optim::Optimizer::param_groups',
]);

/**
 * Whether a declaration is of a kind that other languages do not need.
 * @type {(declaration: Declaration, siblings: Declaration[]) => boolean}
 */
function isCppOnlyKind({ kind, name, node, isTemplate }, siblings) {
  if (/^(Friend|StaticAssert|Concept|TypeAlias|CXXDestructor)Decl$/.test(kind)) return true;
  if (kind === 'CXXRecordDecl') return !node.completeDefinition;
  if (!FUNCTIONS.test(kind)) return false;
  if (/^operator\b/.test(name) || node.explicitlyDeleted) return true;
  // Bindings call an override through the base class.
  if (node.inner?.some((child) => child.kind === 'OverrideAttr')) return true;
  // A template may be a C++ shorthand for an overload that is bound.
  return isTemplate && siblings.some((other) => other.name === name && !other.isTemplate);
}

/**
 * Why a declaration cannot be bound, or undefined if it can.
 * @type {(declaration: Declaration, isMember: boolean) => string | undefined}
 */
function obstacleOf({ kind, node, isTemplate, members }, isMember) {
  if (isTemplate) return 'it is a template';
  if (kind === 'EnumDecl') return 'it is an enum, where PyTorch would take a string';
  if (kind === 'CXXRecordDecl') {
    if (isMember) return 'it is a nested class';
    return (node.bases?.length ?? 0) > 1 ? 'it has several base classes' : undefined;
  }
  if (kind === 'FieldDecl') return undefined;
  if (!FUNCTIONS.test(kind)) return kind === 'VarDecl' ? 'it is a variable or a constant' : `it is a ${kind}`;
  if (isMember && node.storageClass === 'static') return 'it is a static method';
  return members.some(({ name }) => !name) ? 'a parameter has no name' : undefined;
}

/**
 * Splits at each `separator` that no bracket encloses.
 * @param {string} text
 * @param {string} separator
 */
export function split(text, separator) {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number('(<{'.includes(character)) - Number(')>}'.includes(character));
    if (character === separator && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** A type without its specifiers and its `&`. */
export const plain = (/** @type {string} */ type) =>
  type.replace(/^\s*((const|constexpr|explicit|virtual|static|inline)\b\s*)+|&\s*$/g, '').trim();

/** @param {{ namespace: string, name: string }} declared */
export const qualified = ({ namespace, name }) => (namespace ? `${namespace}::${name}` : name);

/** @type {(declaration: Declaration) => Variable} */
const variableOf = ({ type, name, initializer, doc, text }) => ({
  type: plain(type),
  name,
  fallback: initializer,
  doc,
  text,
});

/** @type {(name: string, namespace: string, file: string, doc?: string) => Scope} */
const emptyScope = (name, namespace, file, doc = '') => ({
  name,
  namespace,
  file,
  doc,
  fields: [],
  functions: [],
  types: [],
});

/** Every type alias, by its name below `everygrad`. */
export const aliases = new Set(/** @type {string[]} */ ([]));
/** @type {string[]} */
const faults = [];

/**
 * Adds the public ones of `declarations` to `scope`.
 * @param {Scope} scope
 * @param {Declaration[]} declarations
 * @param {string} namespace
 * @param {boolean} isStrict Whether a declaration that cannot be bound is an error.
 */
function collect(scope, declarations, namespace, isStrict) {
  const isMember = scope.keyword !== undefined;
  for (const declaration of declarations) {
    const { kind, name, file, line, doc, section, node, members } = declaration;
    if (declaration.access !== 'public' || isInternal(declaration)) continue;
    const path = qualified({ namespace: isMember ? qualified(scope) : namespace, name });
    if (kind === 'NamespaceDecl') {
      collect(scope, members, path, isStrict);
      continue;
    }
    if (kind === 'TypeAliasDecl') aliases.add(path);
    if (CPP_ONLY.has(path) || isCppOnlyKind(declaration, declarations)) continue;

    const obstacle = obstacleOf(declaration, isMember);
    if (obstacle) {
      if (isStrict) faults.push(`${file}:${line}: ${path} cannot be bound: ${obstacle}`);
    } else if (kind === 'FieldDecl') {
      scope.fields.push(variableOf(declaration));
    } else if (kind === 'CXXRecordDecl') {
      const base = node.bases?.[0]?.type.qualType;
      const type = { ...emptyScope(name, namespace, file, doc), keyword: node.tagUsed, base };
      collect(type, members, namespace, isStrict);
      scope.types.push(type);
    } else {
      const returns = plain(declaration.type);
      scope.functions.push({ name, namespace, file, returns, parameters: members.map(variableOf), doc, section });
    }
  }
}

/** The files of `include/everygrad`, by their paths from the repository's root. */
export const publicFiles = readdirSync(`${root}/include/everygrad`, { recursive: true, encoding: 'utf8' })
  .map((name) => `include/everygrad/${name}`)
  .sort();

/** The files that the generator writes into the headers. They are never read, so a stale or missing one does no harm. */
const GENERATED = ['in_place', 'methods'].map((name) => `include/everygrad/generated/${name}.inc`);

function parseHeaders() {
  const scopes = [...publicFiles.filter((file) => file.endsWith('.h')), ...PRIVATE_HEADERS]
    .map((file) => emptyScope(file.replace(/^(include\/everygrad|src)\/|\.h$/g, ''), '', file))
    .filter(({ name }) => !CPP_ONLY_HEADERS.includes(name));
  const files = scopes.map(({ file }) => file);
  for (const { file, members } of readDeclarations(files, 'everygrad', GENERATED)) {
    const scope = scopes.find((header) => header.file === file);
    if (scope) collect(scope, members, '', !(scope.name in PARTLY_BOUND));
  }
  if (faults.length > 0) {
    const advice = 'Begin its comment with "Internal", or list it under CPP_ONLY in tools/generate/parse.mjs.';
    throw new Error(`${faults.join('\n')}\n${advice}`);
  }
  return scopes;
}

/** Each header that is bound, wholly or in part. */
export const parsedHeaders = parseHeaders();
