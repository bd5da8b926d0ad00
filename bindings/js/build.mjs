// Builds the package into dist/. Arguments name the wasm builds to make, such as `relaxed-threads`; none is all four.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { transformSync } from 'esbuild';

const BUILDS = ['simd-single', 'simd-threads', 'relaxed-single', 'relaxed-threads'];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : BUILDS;

/** @type {(command: string, ...args: string[]) => void} */
function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
  if (error) console.error(`could not run ${command}, which ./dev brings: ${error.message}`);
  if (status !== 0) process.exit(1);
}

/**
 * A custom section, which lets the loader read the version of a wasm file before it links it.
 * @param {string} version
 */
function versionSection(version) {
  const body = Buffer.from(`\x09everygrad${version}`);
  return Buffer.concat([Buffer.of(0, body.length), body]);
}

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));
const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

run(process.execPath, 'tools/generate/main.mjs');
if (!existsSync('build/web/build.ninja')) run('emcmake', 'cmake', '-B', 'build/web', '-G', 'Ninja');
const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
run('ninja', '-C', 'build/web', '-j', jobs, ...wanted);

rmSync('dist', { recursive: true, force: true });
run(process.execPath, 'node_modules/typescript/bin/tsc', '-p', 'bindings/js');
// A page downloads these, so they lose their comments and spaces, though not their names. Node's keep theirs, which
// include hints for bundlers.
for (const file of readdirSync('dist', { recursive: true, encoding: 'utf8' })) {
  if (!file.endsWith('.js') || file.startsWith('node')) continue;
  const { code } = transformSync(readFileSync(`dist/${file}`), { minifyWhitespace: true, minifySyntax: true });
  writeFileSync(`dist/${file}`, code);
}
mkdirSync('dist/wasm');
for (const name of wanted) {
  copyFileSync(`build/web/wasm/${name}.js`, `dist/wasm/${name}.js`);
  const code = readFileSync(`build/web/wasm/${name}.wasm`);
  writeFileSync(`dist/wasm/${name}.wasm`, Buffer.concat([code, versionSection(version)]));
}
