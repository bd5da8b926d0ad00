// The wasm builds, and the lazy parts of each: those of parts.json, and one for each pretrained architecture.
import { readdirSync, readFileSync } from 'node:fs';

export const BUILDS = ['simd-single', 'simd-threads', 'relaxed-single', 'relaxed-threads'];
export const ARCHITECTURES = 'src/pretrained/architectures/';

/**
 * Each part's folders and files. A later part takes its files away from an earlier one.
 * @returns {Record<string, string[]>}
 */
export function readParts() {
  const parts = JSON.parse(readFileSync(new URL('parts.json', import.meta.url), 'utf8'));
  for (const file of readdirSync(new URL(`../../${ARCHITECTURES}`, import.meta.url)).sort()) {
    if (file.endsWith('.cpp')) parts[file.slice(0, -'.cpp'.length)] = [ARCHITECTURES + file];
  }
  return parts;
}
