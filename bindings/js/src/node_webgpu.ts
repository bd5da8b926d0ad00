// WebGPU in Node, which has none of its own, and a tuning cache in a folder.
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { importOptional, replaceFile } from './node_host.js';
import type { WebGpuPlatform } from './platform.js';

/** A limit far above the size of any real tuning file. */
const LARGEST_TUNING = 16 << 20;

/** Without these, Dawn hides subgroup matrices, and on NVIDIA's Vulkan driver float16 too. */
const TENSOR_CORE_TOGGLES = 'allow_unsafe_apis,vulkan_enable_f16_on_nvidia,use_vulkan_memory_model';

/** By graphics API. They are never released: Dawn crashes if one is collected before its devices. */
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
    const dawn = await importOptional<{ create(flags: string[]): unknown }>('webgpu');
    // Autotuning reads timestamps, which are otherwise rounded to 0.1 ms.
    const flags = ['disable-dawn-features=timestamp_quantization', `enable-dawn-features=${TENSOR_CORE_TOGGLES}`];
    if (api) flags.push(`backend=${api}`);
    if (!implementations.has(api)) implementations.set(api, dawn.create(flags));
    return implementations.get(api);
  },

  async loadTuning(folder, adapter) {
    const found = await stat(fileOf(folder, adapter));
    return found.isFile() && found.size <= LARGEST_TUNING ? readFile(fileOf(folder, adapter), 'utf8') : '';
  },

  saveTuning: (folder, adapter, text) => replaceFile(fileOf(folder, adapter), text),
};
