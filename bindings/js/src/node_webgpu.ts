// WebGPU in Node, which has none of its own, and a tuning cache in a folder.
import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WebGpuPlatform } from './platform.js';

/** A variable, so that bundlers and the compiler do not look for a package that may be absent. */
const PACKAGE: string = 'webgpu';
/** Far more than any tuning takes. */
const LARGEST_TUNING = 16 << 20;

/** By graphics API. They are kept for good: Dawn crashes if one is collected before its devices. */
const implementations = new Map<string, unknown>();

const fileOf = (folder: string, adapter: string): string =>
  join(
    folder,
    `tuning ${adapter}`
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-') ?? '',
  );

export const webgpu: WebGpuPlatform = {
  async find(api) {
    const provided: unknown = Reflect.get(globalThis.navigator ?? {}, 'gpu');
    if (provided && !api) return provided;
    const dawn: { create(flags: string[]): unknown } = await import(
      /* webpackIgnore: true */ /* @vite-ignore */ PACKAGE
    ).catch((error) => {
      const missing = error.code === 'ERR_MODULE_NOT_FOUND';
      throw new Error(
        `Node needs the package "webgpu", which ${missing ? 'is not installed' : `failed: ${error.message}`}`,
      );
    });
    // Autotuning reads timestamps, which are otherwise rounded to 0.1 ms.
    const flags = ['disable-dawn-features=timestamp_quantization', ...(api ? [`backend=${api}`] : [])];
    if (!implementations.has(api)) implementations.set(api, dawn.create(flags));
    return implementations.get(api);
  },

  async loadTuning(folder, adapter) {
    const found = await stat(fileOf(folder, adapter));
    return found.isFile() && found.size <= LARGEST_TUNING ? readFile(fileOf(folder, adapter), 'utf8') : '';
  },

  async saveTuning(folder, adapter, text) {
    const draft = `${fileOf(folder, adapter)}.${randomUUID()}`;
    await mkdir(folder, { recursive: true });
    try {
      await writeFile(draft, text);
      await rename(draft, fileOf(folder, adapter));
    } finally {
      await rm(draft, { force: true });
    }
  },
};
