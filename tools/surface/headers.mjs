// The surface of the C++ headers and of the C ABI.
import { readdirSync, readFileSync } from 'node:fs';
import { functions, nativeFunctions } from '../generate/api.mjs';
import { closing, declarationsIn, readHeader, split } from '../generate/parse.mjs';

const root = new URL('../../', import.meta.url);

/** A declaration without its body, its initializers and its semicolon. */
function headOf(/** @type {string} */ text) {
  for (let i = text.indexOf('('); i >= 0; i = text.indexOf('(', i)) {
    i = closing(text, i) + 1;
    const [qualifiers] = text.slice(i).match(/^( const| noexcept| override)*(?= [:{])/) ?? [];
    if (qualifiers !== undefined) return text.slice(0, i) + qualifiers;
  }
  return text.replace(/;$/, '');
}

/**
 * A line for each declaration. Fields and enumerators have their place, since programs rely on their order.
 * @param {string} body
 * @param {string[]} comments
 * @param {string} scope
 * @param {string} keyword That of the scope.
 * @returns {Generator<string>}
 */
function* linesOf(body, comments, scope, keyword) {
  let place = 0;
  for (const { text, access } of declarationsIn(body, comments, keyword === 'class' ? 'private' : 'public')) {
    // Users derive their own optimizers and schedules. The bases of the layers are for our own.
    if (access === 'private' || (access === 'protected' && !scope.includes('::optim::'))) continue;
    const SCOPE =
      /^(?:template <[^>]*> |typedef )?(namespace|enum|struct|class|extern) (?:class )? ?([\w:]+|"C")[^{(]*\{/;
    const [head, inner = '', name = ''] = text.match(SCOPE) ?? [];
    if (!head) {
      const isField = keyword === 'struct' && !/^[^<=]*\(|\boperator\b/.test(text);
      yield `${scope}${isField ? ` #${place++}` : ''}: ${headOf(text).replace(/@\d+ /g, '')}`;
      continue;
    }
    if (name === 'detail' || name === 'promise_type') continue;
    const [members, path] = [text.slice(head.length, text.lastIndexOf('}')), scope ? `${scope}::${name}` : name];
    if (inner !== 'namespace' && inner !== 'extern') yield `${scope}: ${head.slice(0, -2)}`;
    if (inner === 'enum') yield* split(members.replace(/@\d+/g, ''), ',').map((value, i) => `${path} #${i}: ${value}`);
    else yield* linesOf(members, comments, inner === 'extern' ? 'C' : path, inner);
  }
}

/** @type {(name: string, scope?: string) => string[]} */
function linesOfHeader(name, scope = '') {
  const { text, comments } = readHeader(`include/everygrad/${name}`);
  // What is only named, and never defined, is not for users.
  return [...linesOf(text, comments, scope, 'namespace')].filter(
    (line) => !/: (struct|class) \w+$/.test(line) || text.includes(`${line.split(': ').at(-1)} {`),
  );
}

export function cppSurface() {
  const names = readdirSync(new URL('include/everygrad', root), { recursive: true, encoding: 'utf8' });
  return [
    ...names
      .filter((name) => name.endsWith('.h') && name !== 'c_api.h')
      .flatMap((name) => [`#include <everygrad/${name}>`, ...linesOfHeader(name)]),
    ...linesOfHeader('generated/in_place.inc', 'everygrad'),
    ...linesOfHeader('generated/methods.inc', 'everygrad::Tensor'),
  ];
}

/** The functions' arguments are those of C++. Those that no public header declares count if the manual names them. */
export function cSurface() {
  const manual = readFileSync(new URL('docs/c-api.md', root), 'utf8');
  const called = [...functions, ...nativeFunctions].flatMap(([name, { overloads }]) => {
    if (!/^host\.|^io\.hub_/.test(name)) return [name];
    const signatures = overloads.map(
      ({ slots }) => `${name}(${slots.map(({ text }) => text.replace(/;$/, '')).join(', ')})`,
    );
    return manual.includes(`\`${name}(`) ? signatures : [];
  });
  return [...linesOfHeader('c_api.h'), ...called];
}
