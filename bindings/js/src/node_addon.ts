// Native code in Node, from the optional package everygrad-native. bindings/js/addon has its source.
import { VERSION } from './generated/version.js';
import { importOptional } from './node_host.js';
import type { Platform } from './platform.js';
import { type Exports, type Hooks, hostSettings, type Memory, type Runtime, SCRATCH_SIZE } from './runtime.js';
import { loadWasm } from './wasm.js';

const PACKAGE = 'everygrad-native';

interface Addon extends Exports {
  addressOf(bytes: Uint8Array): number;
  read(start: number, bytes: Uint8Array): void;
  write(start: number, bytes: Uint8Array): void;
}

interface AddonPackage {
  version: string;
  /** Returns nothing if the addon has been started before, by any thread of the process. */
  start(settings: object): Addon | undefined;
}

function memoryOf(addon: Addon): Memory {
  const scratchView = new DataView(new ArrayBuffer(SCRATCH_SIZE));
  const scratch = addon.addressOf(new Uint8Array(scratchView.buffer));
  const scratchRange = { origin: scratch, view: () => scratchView };
  const read = (start: number, size: number) => {
    const bytes = new Uint8Array(new ArrayBuffer(size));
    addon.read(start, bytes);
    return bytes;
  };
  return {
    scratch,
    address: (low, high) => high * 2 ** 32 + low,
    allocate: addon._malloc,
    read,
    write: addon.write,
    range(start, size) {
      if (start >= scratch && start + size <= scratch + SCRATCH_SIZE) return scratchRange;
      const bytes = read(start, size);
      const view = new DataView(bytes.buffer);
      return { origin: start, view: () => view, flush: () => addon.write(start, bytes) };
    },
  };
}

async function loadAddon(platform: Platform, hooks: Hooks): Promise<Runtime> {
  if (process.env.EVERYGRAD_NATIVE === '0') throw new Error('EVERYGRAD_NATIVE is 0');
  const { version, start } = await importOptional<AddonPackage>(PACKAGE);
  if (version !== VERSION) throw new Error(`"${PACKAGE}" is of version ${version}, and everygrad of ${VERSION}`);
  const addon = start(hostSettings(platform, hooks));
  if (!addon) throw new Error('another thread, or another copy of everygrad, has taken the native code');
  return { exports: addon, memory: memoryOf(addon), platform, load: () => undefined };
}

/** Loads the addon, or else wasm. */
export const loadFastest = (platform: Platform, hooks: Hooks): Promise<Runtime> =>
  loadAddon(platform, hooks).catch(async (error) => ({
    ...(await loadWasm(platform, hooks)),
    whyNoAddon: `it runs as WebAssembly, not as native code: ${error.message}`,
  }));
