// Makes the package everygrad-native in a folder that holds the addon's binaries.
//
// usage: node bindings/js/addon/package.mjs FOLDER
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder = ''] = process.argv.slice(2);
const here = (/** @type {string} */ path) => new URL(path, import.meta.url);
const { version, license, engines } = JSON.parse(readFileSync(here('../../../package.json'), 'utf8'));

/**
 * Does what Emscripten does with its libraries: the code that this returns has each entry `$name` as a variable, and
 * all of them in `library`.
 * @param {string[]} sources
 */
function link(sources) {
  /** @type {Record<string, unknown>} */
  const entries = {};
  for (const source of sources) new Function('addToLibrary', source)(Object.assign.bind(null, entries));
  const keys = Object.keys(entries);
  const variables = keys.filter((key) => /^\$[a-zA-Z]+$/.test(key));
  // A string that begins with "=" is an expression, and an entry's "postset" runs once all are defined.
  const value = (/** @type {string} */ key) => `${entries[key]}`.match(/^=(.*)/)?.[1] ?? `library.${key}`;
  return [
    'const library = {};',
    'const addToLibrary = (entries) => Object.assign(library, entries);',
    ...sources,
    ...variables.map((key) => `let ${key.slice(1)} = ${value(key)};`),
    ...keys.filter((key) => key.endsWith('__postset')).map((key) => entries[key]),
  ].join('\n');
}

const hosts = readdirSync(here('../hosts')).filter((name) => name.endsWith('.js') && !/^(memory|webgl)\./.test(name));
const sources = ['memory.js', ...hosts.map((name) => `../hosts/${name}`)].map((path) =>
  readFileSync(here(path), 'utf8'),
);
writeFileSync(
  join(folder, 'index.js'),
  `// everygrad loads this by itself, and it has no API of its own.
import { createRequire } from 'node:module';

export const version = '${version}';

export function start(Module) {
const addon = createRequire(import.meta.url)('./everygrad.node');
${link(sources)}
return addon.attach(library) ? { ...addon, webgpuHandles: Module.webgpuHandles } : undefined;
}
`,
);

const manifest = {
  name: 'everygrad-native',
  version,
  description: "everygrad's native code for Node, which it uses in place of WebAssembly",
  license,
  type: 'module',
  exports: './index.js',
  engines,
  os: [process.platform],
  cpu: [process.arch],
  libc: ['glibc'],
};
writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
copyFileSync(here('../../../LICENSE'), join(folder, 'LICENSE'));
