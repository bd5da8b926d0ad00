// Generates the bindings from the public headers. The C++, the Kotlin and the reference are committed, so that building
// them needs no Node; with --check, a stale file is an error. The TypeScript is not committed, and is always written.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { conversionFiles } from './conversions.mjs';
import { kotlinFiles } from './kotlin.mjs';
import { inPlaceFiles, methodFiles } from './methods.mjs';
import { referenceFiles } from './reference.mjs';
import { tableFiles } from './table.mjs';
import { typescriptFiles } from './typescript.mjs';

const root = new URL('../../', import.meta.url);
const { version } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));

const files = {
  ...inPlaceFiles(),
  ...methodFiles(),
  ...conversionFiles(),
  ...tableFiles(version),
  ...typescriptFiles(version),
  ...kotlinFiles(),
  ...referenceFiles(),
};

for (const [path, text] of Object.entries(files)) {
  const file = new URL(path, root);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) continue;
  if (process.argv.includes('--check') && !path.endsWith('.ts')) {
    console.error(`${path} is stale: run \`npm run generate\``);
    process.exitCode = 1;
  } else {
    mkdirSync(new URL('.', file), { recursive: true });
    writeFileSync(file, text);
  }
}
