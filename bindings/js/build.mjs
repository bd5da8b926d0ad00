// Builds the package into dist/. Arguments name the wasm builds to make, such as `relaxed-threads`; the default is all
// four. `--dev` skips type checking, Binaryen and splitting. That package works the same, but is larger.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildSync, transformSync } from 'esbuild';
import { BUILDS, readParts } from './parts.mjs';
import { customSection, HEADER } from './wasm_file.mjs';

const { values, positionals } = parseArgs({ options: { dev: { type: 'boolean' } }, allowPositionals: true });
const wanted = positionals.length > 0 ? positionals : BUILDS;
for (const name of wanted) {
  if (!BUILDS.includes(name)) throw new Error(`there is no wasm build "${name}", only ${BUILDS.join(', ')}`);
}

/** @type {(command: string, ...args: string[]) => void} */
function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (error) console.error(`could not run ${command}, which ./dev provides: ${error.message}`);
  if (status !== 0) process.exit(1);
}

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

run(process.execPath, 'tools/generate/main.mjs');
if (!existsSync('build/web/build.ninja')) run('emcmake', 'cmake', '-B', 'build/web', '-G', 'Ninja');
const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
run('ninja', '-C', 'build/web', '-j', jobs, ...wanted.map((name) => `${name}-${values.dev ? 'dev' : 'split'}`));

rmSync('dist', { recursive: true, force: true });
run(process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'bindings/js', ...(values.dev ? ['--noCheck'] : []));
// A page downloads index.js, and core.js, which holds the code that index.js shares with node.js. Four files are not
// bundled. Node's worker and its optional imports must keep their hints for bundlers. hub.js is fetched only when a page
// opens a model, and node_socket.js when Node joins a link that has a fingerprint.
const scripts = readdirSync('dist', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
// Summaries and consoles show class names. esbuild's `keepNames` would also keep every function's, and grow the download.
for (const file of scripts) {
  const text = readFileSync(`dist/${file}`, 'utf8');
  writeFileSync(`dist/${file}`, text.replace(/^(export )?class (\w+) .*\{$/gm, "$& static name = '$2';"));
}
const { outputFiles } = buildSync({
  entryPoints: ['dist/index.js', 'dist/node.js'],
  external: ['./wasm/*', '*/hub.js', '*/node_host.js', 'node:*'],
  outdir: 'dist',
  chunkNames: 'core',
  format: 'esm',
  bundle: true,
  splitting: true,
  minify: true,
  allowOverwrite: true,
  write: false,
});
const hub = buildSync({ entryPoints: ['dist/hub.js'], format: 'esm', bundle: true, minify: true, write: false });
const hashesLicence = `/*! @noble/hashes\n\n${readFileSync('node_modules/@noble/hashes/LICENSE')}*/\n`;
const socket = buildSync({
  entryPoints: ['dist/node_socket.js'],
  platform: 'node',
  format: 'esm',
  bundle: true,
  minify: true,
  // `ws` is CommonJS, and would look for optional native packages.
  banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
  footer: { js: `/*! ws\n\n${readFileSync('node_modules/ws/LICENSE')}*/` },
  write: false,
});
for (const file of scripts) if (!/^(node_host|node_worker)/.test(file)) rmSync(`dist/${file}`);
writeFileSync('dist/hub.js', hub.outputFiles[0]?.text + hashesLicence);
writeFileSync('dist/node_socket.js', socket.outputFiles[0]?.text ?? '');
for (const { path, contents } of outputFiles) writeFileSync(path, contents);
// The pages of `everygrad serve`, which import the package from beside them.
buildSync({
  entryPoints: ['*.html', '*.css', 'join.js', 'lend.js', 'dashboard.js'].map((name) => `bindings/js/pages/${name}`),
  alias: { everygrad: '../index.js' },
  external: ['../index.js'],
  loader: { '.html': 'copy' },
  outdir: 'dist/pages',
  format: 'esm',
  bundle: true,
  minify: true,
});
const licences = ['uplot', 'uqr'].map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`)}`);
writeFileSync('dist/pages/LICENSES.txt', licences.join('\n'));
// This section lets wasm.ts check a wasm file's version before it instantiates it.
const versionSection = customSection('everygrad', Buffer.from(version));
mkdirSync('dist/wasm');
// wasm.ts finds the files and starts the workers. The code for that in Emscripten's glue script never runs, but
// bundlers would follow it, and Turbopack hangs on a script that is its own worker.
const define = { 'import.meta.url': 'undefined', Worker: 'undefined' };
const lazyParts = Object.keys(readParts());
for (const name of wanted) {
  const stem = `build/web/wasm/${values.dev ? 'dev/' : ''}${name}`;
  const glue = transformSync(readFileSync(`${stem}.js`), { minify: true, format: 'esm', define });
  writeFileSync(`dist/wasm/${name}.js`, glue.code);
  /** @type {(file: string, module: Buffer) => void} */
  const write = (file, module) => writeFileSync(`dist/wasm/${file}`, Buffer.concat([module, versionSection]));
  // In development the first part is the whole module, and the lazy parts are empty.
  write(`${name}.wasm`, readFileSync(values.dev ? `${stem}.wasm` : `${stem}.first.wasm`));
  for (const part of lazyParts)
    write(`${name}.${part}.wasm`, values.dev ? HEADER : readFileSync(`${stem}.${part}.wasm`));
}
