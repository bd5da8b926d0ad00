// Builds the package into dist/. Arguments name the wasm builds to make, such as `relaxed-threads`; none is all four.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { buildSync, transformSync } from 'esbuild';
import { split } from './split.mjs';
import { customSection } from './wasm_file.mjs';

const BUILDS = ['simd-single', 'simd-threads', 'relaxed-single', 'relaxed-threads'];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : BUILDS;

/** @type {(command: string, ...args: string[]) => void} */
function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (error) console.error(`could not run ${command}, which ./dev brings: ${error.message}`);
  if (status !== 0) process.exit(1);
}

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

run(process.execPath, 'tools/generate/main.mjs');
if (!existsSync('build/web/build.ninja')) run('emcmake', 'cmake', '-B', 'build/web', '-G', 'Ninja');
const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
run('ninja', '-C', 'build/web', '-j', jobs, ...wanted);

rmSync('dist', { recursive: true, force: true });
run(process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'bindings/js');
// A page downloads index.js and what it shares with node.js. Node's worker and its optional imports stay as they are
// written, with their hints for bundlers. So does hub.js, which a page fetches only when it opens a model.
const scripts = readdirSync('dist', { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
// Summaries and consoles show the names of classes. esbuild can only keep those with every function's, at a cost.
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
for (const file of scripts) if (!/^(hub\.|node_host|node_worker)/.test(file)) rmSync(`dist/${file}`);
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
// This lets the loader read the version of a wasm file before it links it.
const versionSection = customSection('everygrad', Buffer.from(version));
mkdirSync('dist/wasm');
// runtime.ts finds the files and starts the workers. The glue's own code for that never runs, but bundlers would follow
// it, and Turbopack never finishes with a script that is its own worker.
const define = { 'import.meta.url': 'undefined', Worker: 'undefined' };
for (const name of wanted) {
  const glue = transformSync(readFileSync(`build/web/wasm/${name}.js`), { minify: true, format: 'esm', define });
  writeFileSync(`dist/wasm/${name}.js`, glue.code);
  for (const [part, file] of split(`build/web/wasm/${name}.wasm`)) {
    writeFileSync(`dist/wasm/${name}${part}.wasm`, Buffer.concat([readFileSync(file), versionSection]));
  }
}
