// Reads the declarations of C++ headers from Clang's JSON syntax tree. The tree says what each declaration is and where
// it lies. Types, defaults and comments are then cut from the source, so that they keep the author's spelling.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {object} Declaration
 * @property {string} kind Clang's name for it, such as "FunctionDecl". A template has the kind of what it declares.
 * @property {string} name
 * @property {string} file From the repository's root.
 * @property {number} line
 * @property {string} text Its source on one line, without a body or a semicolon.
 * @property {string} type The text before the name: a variable's type, or a function's specifiers and result.
 * @property {string} [initializer] A variable's initial value, or a parameter's default.
 * @property {string} doc Its `///` comment.
 * @property {string} section The last heading above it in its scope. A heading is a `//` line between blank lines.
 * @property {string} access "public", "protected" or "private".
 * @property {boolean} isTemplate
 * @property {Node} node
 * @property {Declaration[]} members The members of a scope, or the parameters of a function.
 */
/** @typedef {{ offset: number, tokLen: number, file: string, line: number, expansionLoc?: Location }} Location */
/**
 * @typedef {object} Node The fields of Clang's JSON that are used here.
 * @property {string} kind
 * @property {string} [name]
 * @property {Location} loc
 * @property {{ begin: Location, end: Location }} range
 * @property {Node[]} [inner]
 * @property {string} [access]
 * @property {string} [tagUsed]
 * @property {string} [storageClass]
 * @property {string} [explicitlyDefaulted]
 * @property {boolean} [explicitlyDeleted]
 * @property {boolean} [completeDefinition]
 * @property {boolean} [isImplicit]
 * @property {{ access: string, type: { qualType: string } }[]} [bases]
 */

export const root = fileURLToPath(new URL('../../', import.meta.url));

const SCOPES = /^(Namespace|CXXRecord|Enum)Decl$/;
export const FUNCTIONS = /^(Function|CXXMethod|CXXConstructor|CXXDestructor|CXXConversion)Decl$/;

/**
 * Clang omits a location's file and line when they equal those of the location that it printed before. This restores them.
 * @param {Record<string, any>} value
 * @param {{ file: string, line: number }} last
 */
function completeLocations(value, last) {
  if ('offset' in value) {
    last.file = value.file ?? last.file;
    last.line = value.line ?? last.line;
    Object.assign(value, last);
    return;
  }
  for (const child of Object.values(value)) {
    if (child !== null && typeof child === 'object') completeLocations(child, last);
  }
}

/** For a token that comes from a macro, the place where the macro is used. */
const written = (/** @type {Location} */ location) => location.expansionLoc ?? location;
const beginOf = (/** @type {Node} */ node) => written(node.range.begin).offset;
const endOf = (/** @type {Node} */ node) => written(node.range.end).offset + written(node.range.end).tokLen;

/** @type {Map<string, string>} Clang's offsets count bytes, so files are read with one character for each byte. */
const sources = new Map();

/** @param {string} file */
function sourceOf(file) {
  const source = sources.get(file) ?? readFileSync(`${root}/${file}`, 'latin1');
  sources.set(file, source);
  return source;
}

const decode = (/** @type {string} */ bytes) => Buffer.from(bytes, 'latin1').toString();

/** Code on one line, without line comments and attributes. */
const oneLine = (/** @type {string} */ code) =>
  decode(code)
    .replace(/("(?:\\.|[^"\\])*")|\/\/.*|\[\[.*?\]\]/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();

/**
 * Joins the `///` lines above a declaration, and the `///<` comment after it.
 * @type {(source: string, begin: number, end: number) => string}
 */
function docOf(source, begin, end) {
  const lines = source.slice(0, begin).split('\n');
  lines.pop();
  const comments = lines.slice(lines.findLastIndex((line) => !/^\s*\/\//.test(line)) + 1);
  const above = comments.flatMap((line) => line.match(/^\s*\/\/\/ ?(.*)/)?.[1] ?? []);
  const after = source.slice(end).match(/^.*\/\/\/< (.*)/)?.[1] ?? [];
  return decode(above.concat(after).join(' ').trim());
}

/**
 * Where a declaration's text ends: before its body, if it has one.
 * @type {(source: string, node: Node) => number}
 */
function headEndOf(source, node) {
  const end = endOf(node);
  if (SCOPES.test(node.kind)) {
    const brace = source.indexOf('{', beginOf(node));
    return brace >= 0 && brace < end ? brace : end;
  }
  if (!FUNCTIONS.test(node.kind)) return end;
  // Clang keeps the body of a function that is constexpr or deduces its result, and skips the others.
  const body = node.inner?.find(({ kind }) => kind === 'CompoundStmt');
  if (!body || node.explicitlyDefaulted) return end;
  const initializers = source.slice(beginOf(node), beginOf(body)).search(/\s:\s+\w+[({]/);
  return initializers >= 0 ? beginOf(node) + initializers : beginOf(body);
}

/**
 * @param {Node} outer
 * @param {string} access
 * @param {number} scopeBegin Where the enclosing scope begins.
 * @returns {Declaration}
 */
function declarationOf(outer, access, scopeBegin) {
  // A template's node holds its parameters, then the declaration, then the instantiations.
  const isTemplate = outer.kind.endsWith('TemplateDecl');
  const node = (isTemplate && outer.inner?.find(({ kind }) => /(?<!Parm)Decl$/.test(kind))) || outer;
  const { file, line, offset: nameBegin, tokLen: nameLength } = written(node.loc);
  const source = sourceOf(file);
  const begin = beginOf(outer);
  const end = headEndOf(source, node);
  const isParameter = node.kind === 'ParmVarDecl';
  const afterName = node.name ? oneLine(source.slice(nameBegin + nameLength, end)) : '';
  const headings = isParameter ? [] : source.slice(scopeBegin, begin).match(/(?<=\n\n\/\/ )[^.\n]+(?=\n\n)/g);
  return {
    kind: node.kind,
    name: node.name ?? '',
    file,
    line,
    text: oneLine(source.slice(begin, end)),
    type: oneLine(source.slice(begin, nameBegin)),
    initializer: afterName.match(/^(?:= ?|(?=\{))(.*)/)?.[1],
    doc: isParameter ? '' : docOf(source, begin, end),
    section: decode(headings?.at(-1) ?? ''),
    access,
    isTemplate,
    node,
    members: membersOf(node),
  };
}

/** @param {Node} node */
function membersOf(node) {
  const isFunction = FUNCTIONS.test(node.kind);
  if (!isFunction && !SCOPES.test(node.kind)) return [];
  /** @type {Declaration[]} */
  const members = [];
  let access = node.tagUsed === 'class' ? 'private' : 'public';
  for (const child of node.inner ?? []) {
    const isMember = isFunction ? child.kind === 'ParmVarDecl' : /Decl$/.test(child.kind) && !child.isImplicit;
    if (child.kind === 'AccessSpecDecl') access = child.access ?? access;
    else if (isMember) members.push(declarationOf(child, access, beginOf(node)));
  }
  return members;
}

/**
 * Compiles some headers together, and returns their outermost declarations whose names begin with `prefix`.
 * @param {string[]} headers Paths from the repository's root.
 * @param {string} prefix
 * @param {string[]} [ignored] Included files that are read as if they were empty.
 */
export function readDeclarations(headers, prefix, ignored = []) {
  const frontend = [
    '-ast-dump=json',
    `-ast-dump-filter=${prefix}`,
    // An inline function may call something that an ignored file declares.
    '-skip-function-bodies',
    ...ignored.flatMap((file) => ['-remap-file', `${file};${devNull}`]),
  ];
  const options = ['-std=c++20', '-Iinclude', '-Isrc', '-fsyntax-only', '-w', '-x', 'c++', '-'];
  const { status, error, stdout, stderr } = spawnSync(
    'clang++',
    [...frontend.flatMap((option) => ['-Xclang', option]), ...options],
    {
      cwd: root,
      input: headers.map((header) => `#include "${header.replace(/^(include|src)\//, '')}"\n`).join(''),
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    },
  );
  if (error) throw new Error(`could not run clang++, which \`./dev run\` provides: ${error.message}`);
  if (status !== 0) throw new Error(`the headers do not compile:\n${stderr}`);

  // Clang prints one JSON document for each match. The filter also matches the names of some standard declarations.
  /** @type {Node[]} */
  const nodes = stdout.split(/^(?=\{)/m).map((text) => JSON.parse(text));
  const own = nodes.filter(({ name }) => name?.startsWith(prefix));
  for (const node of own) completeLocations(node, { file: '', line: 0 });
  return own.map((node) => declarationOf(node, 'public', 0));
}

/** Whether a declaration's comment excludes it from the public API. */
export const isInternal = (/** @type {Declaration} */ { doc, name }) => doc.startsWith('Internal') || name === 'detail';
