// Reads declarations out of the public headers. It is no C++ parser: it knows the regular form that they keep to.
import { readFileSync } from 'node:fs';

/** @typedef {{ type: string, name: string, fallback?: string, doc: string, text: string }} Variable */
/**
 * @typedef {object} Callable
 * @property {string} name
 * @property {string} namespace
 * @property {string} returns
 * @property {Variable[]} parameters
 * @property {string} doc
 * @property {string} section The heading above it in its header, if any.
 */
/**
 * @typedef {object} Scope A namespace, struct or class, with its public members.
 * @property {string} name
 * @property {string} namespace Below `everygrad`, such as "nn".
 * @property {string} doc
 * @property {string} [base]
 * @property {Variable[]} fields
 * @property {Callable[]} functions Constructors have the scope's name, and return nothing.
 * @property {Scope[]} types
 */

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

/** @param {string} type */
export const plain = (type) => type.replace(/^\s*((const|explicit|virtual|static|inline)\s+)+|&\s*$/g, '').trim();

/**
 * @param {string} text Such as `const IntList& dim = {}`.
 * @returns {Variable}
 */
function variable(text, doc = '') {
  const [declaration = '', fallback] = split(text, '=');
  const [, type = '', name = ''] = declaration.match(/^(.*?)(\w+)$/) ?? [];
  return { type: plain(type), name, fallback, doc, text };
}

/**
 * The index of the bracket that closes the one at `start`.
 * @param {string} text
 * @param {number} start
 */
export function closing(text, start) {
  for (let i = start, depth = 0; i < text.length; i++) {
    depth += Number('({'.includes(text.charAt(i))) - Number(')}'.includes(text.charAt(i)));
    if (depth === 0) return i;
  }
  throw new Error(`a bracket is never closed: ${text.slice(start, start + 80)}`);
}

/**
 * The length of the first declaration: up to its `;`, or to the end of a function's or namespace's body.
 * @param {string} text
 */
function declarationLength(text) {
  for (let i = 0; i < text.length; i++) {
    if (text[i] === ';') return i + 1;
    if (text[i] !== '(' && text[i] !== '{') continue;
    i = closing(text, i);
    if (text[i] === '}' && !/^\s*[;,{]/.test(text.slice(i + 1))) return i + 1;
  }
  return text.length;
}

/**
 * Each declaration in a scope, but for those whose comment calls them internal.
 * @param {string} body The text between its braces, as `readHeader` gives it.
 * @param {string[]} comments
 * @param {string} access That of the first.
 */
export function* declarationsIn(body, comments, access) {
  for (let rest = body.trim(), doc = '', section = ''; rest; rest = rest.trim()) {
    const [marker, comment, heading, label] = rest.match(/^@(\d+)|^§(\d+)|^(public|protected|private):/) ?? [];
    if (marker) {
      if (label) access = label;
      else if (heading) section = comments[Number(heading)] ?? '';
      else doc = `${doc} ${comments[Number(comment)]}`.trim();
      rest = rest.slice(marker.length);
      continue;
    }
    const text = rest.slice(0, declarationLength(rest));
    rest = rest.slice(text.length);
    if (!doc.startsWith('Internal')) yield { text, doc, section, access };
    doc = '';
  }
}

/**
 * @param {string} body
 * @param {string[]} comments
 * @param {Scope} scope Receives the public members.
 */
function readMembers(body, comments, scope, visible = true) {
  for (const { text, access, ...notes } of declarationsIn(body, comments, visible ? 'public' : 'private')) {
    if (access === 'public') readDeclaration(text, notes, comments, scope);
  }
}

/**
 * @param {string} text
 * @param {{ doc: string, section: string }} notes
 * @param {string[]} comments
 * @param {Scope} scope
 */
function readDeclaration(text, { doc, section }, comments, scope) {
  const [head, keyword, name = '', base] =
    text.match(/^(namespace|struct|class) ([\w:]+)(?: final)?(?: : (?:public )?([\w:]+))? \{/) ?? [];
  if (head) {
    const body = text.slice(head.length, text.lastIndexOf('}'));
    if (keyword === 'namespace') {
      const namespace = [scope.namespace, name.replace(/^everygrad(::)?/, '')].filter(Boolean).join('::');
      if (name !== 'detail') readMembers(body, comments, { ...scope, namespace });
      return;
    }
    const type = { name, namespace: scope.namespace, doc, base, fields: [], functions: [], types: [] };
    readMembers(body, comments, type, keyword === 'struct');
    scope.types.push(type);
    return;
  }
  if (
    /^(template|using|enum|friend|struct|class|static_assert)\b|\boperator\b|~|= delete;$|\) (const )?override\b/.test(
      text,
    )
  )
    return;
  const [start, returns = '', callee = ''] = text.match(/^([^(=]*?)(\w+)\(/) ?? [];
  // In `std::function<int(int)> field`, the parenthesis stands inside angle brackets.
  if (start && returns.split('<').length === returns.split('>').length) {
    const parameters = split(text.slice(start.length, closing(text, start.length - 1)), ',');
    const { namespace } = scope;
    scope.functions.push({
      name: callee,
      namespace,
      returns: plain(returns),
      parameters: parameters.map((p) => variable(p)),
      doc,
      section,
    });
  } else {
    scope.fields.push(variable(text.slice(0, -1), doc));
  }
}

/**
 * A header on one line, with each comment replaced by `@index` and each heading by `§index`.
 * @param {string} path From the repository's root.
 */
export function readHeader(path) {
  /** @type {string[]} */
  const comments = [];
  const text = readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8')
    .replace(/^( *)(\S.*?) *\/\/\/< (.*)$/gm, '$1/// $3\n$1$2')
    .replace(/\/\/\/ ?(.*)/g, (_, comment) => `@${comments.push(comment) - 1} `)
    .replace(/(?<=\n\n)\/\/ ([^.\n]+)(?=\n\n)/g, (_, heading) => `§${comments.push(heading) - 1} `)
    .replace(/\/\/.*|^#.*|\[\[\w+\]\]/gm, '')
    .replace(/\s+/g, ' ');
  return { text, comments };
}

/**
 * The public declarations of the header `name`.h.
 * @param {string} name
 * @returns {Scope}
 */
export function parseHeader(name, folder = 'include/everygrad') {
  const { text, comments } = readHeader(`${folder}/${name}.h`);
  const scope = { name, namespace: '', doc: '', fields: [], functions: [], types: [] };
  readMembers(text, comments, scope);
  return scope;
}
