// Chooses one of the four wasm builds, and loads it.
import { EverygradError } from './error.js';
import { PART_URLS } from './generated/parts.js';
import { VERSION } from './generated/version.js';
import type { Platform } from './platform.js';
import {
  type Exports,
  type Hooks,
  hostSettings,
  type Memory,
  type Part,
  type Runtime,
  SCRATCH_SIZE,
} from './runtime.js';

/** The script that Emscripten generates to start a wasm module. */
type Glue = { default(settings: object): Promise<Exports> };

// Bundlers find these files only when each path is written out. The casts keep the compiler from looking for the glue.
const BUILDS = {
  'simd-single': {
    url: () => new URL('./wasm/simd-single.wasm', import.meta.url),
    glue: (): Promise<Glue> => import('./wasm/simd-single.js' as string),
  },
  'simd-threads': {
    url: () => new URL('./wasm/simd-threads.wasm', import.meta.url),
    glue: (): Promise<Glue> => import('./wasm/simd-threads.js' as string),
  },
  'relaxed-single': {
    url: () => new URL('./wasm/relaxed-single.wasm', import.meta.url),
    glue: (): Promise<Glue> => import('./wasm/relaxed-single.js' as string),
  },
  'relaxed-threads': {
    url: () => new URL('./wasm/relaxed-threads.wasm', import.meta.url),
    glue: (): Promise<Glue> => import('./wasm/relaxed-threads.js' as string),
  },
};

const PAGES_PER_MIB = 16;
const INITIAL_MIB = 16;
const MAXIMUM_MIB = [4096, 2048, 1024, 512, 256];

/** Detects relaxed SIMD by validating a module whose one function is `f32x4.relaxed_madd(v, v, v)`. */
function hasRelaxedSimd(): boolean {
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  const signature = [1, 6, 1, 0x60, 1, 0x7b, 1, 0x7b, 3, 2, 1, 0];
  const code = [10, 13, 1, 11, 0, 0x20, 0, 0x20, 0, 0x20, 0, 0xfd, 0x85, 2, 0x0b];
  return WebAssembly.validate(Uint8Array.of(...header, ...signature, ...code));
}

/** Creates a memory with the largest maximum that the host allows. iOS refuses large ones, especially if shared. */
function reserveMemory(shared: boolean): WebAssembly.Memory | undefined {
  for (const mib of MAXIMUM_MIB) {
    try {
      return new WebAssembly.Memory({ initial: INITIAL_MIB * PAGES_PER_MIB, maximum: mib * PAGES_PER_MIB, shared });
    } catch {
      // Try the next, smaller maximum.
    }
  }
  return undefined;
}

async function compile(url: URL, platform: Platform): Promise<WebAssembly.Module> {
  let module: WebAssembly.Module;
  try {
    const bytes = await platform.readFile(url);
    if (String.fromCharCode(...bytes.subarray(0, 4)) !== '\0asm') {
      throw new Error('it is not a wasm file; a server may have answered with a web page in its place');
    }
    module = await WebAssembly.compile(bytes);
  } catch (cause) {
    throw new EverygradError('device', `cannot load ${url}: ${(cause as Error).message}`, { cause });
  }
  const version = new TextDecoder().decode(WebAssembly.Module.customSections(module, 'everygrad')[0]) || 'unknown';
  if (version !== VERSION) {
    throw new EverygradError('device', `${url} is of version ${version}, but the JavaScript of ${VERSION}`);
  }
  return module;
}

/** Copies a part's read-only data into memory. Each record is a 32-bit address, a 32-bit size, and the bytes. */
function copyConstants(part: WebAssembly.Module, memory: Memory): void {
  for (const section of WebAssembly.Module.customSections(part, 'constants')) {
    const records = new DataView(section);
    for (let at = 0; at < section.byteLength; ) {
      const address = records.getUint32(at, true);
      const size = records.getUint32(at + 4, true);
      memory.write(address, new Uint8Array(section, at + 8, size));
      at += 8 + size;
    }
  }
}

function memoryOf(memory: WebAssembly.Memory, exports: Exports): Memory {
  let bytes = new Uint8Array(memory.buffer);
  let view = new DataView(memory.buffer);
  // When memory grows, old views of it become empty (unshared memory) or too short (shared memory).
  const reach = (end: number) => {
    if (end > bytes.length) [bytes, view] = [new Uint8Array(memory.buffer), new DataView(memory.buffer)];
    return view;
  };
  const whole = { origin: 0, view: reach };
  const allocate = (size: number) => exports._malloc(size) >>> 0;
  return {
    scratch: allocate(SCRATCH_SIZE),
    address: (low) => low,
    allocate,
    range: () => whole,
    read(start, size) {
      reach(start + size);
      return bytes.slice(start, start + size);
    },
    write(start, source) {
      reach(start + source.length);
      bytes.set(source, start);
    },
  };
}

/** Loads the fastest build that works here. */
export async function loadWasm(platform: Platform, hooks: Hooks): Promise<Runtime> {
  const simd = hasRelaxedSimd() ? 'relaxed' : 'simd';
  let whyNoThreads = platform.whyNoThreads(BUILDS[`${simd}-threads`].url());
  const sharedMemory = whyNoThreads ? undefined : reserveMemory(true);
  if (!sharedMemory) whyNoThreads ??= 'shared memory was refused';
  const memory = sharedMemory ?? reserveMemory(false);
  if (!memory) throw new EverygradError('out_of_memory', `init: ${MAXIMUM_MIB.at(-1)} MiB of memory were refused`);

  const name = `${simd}-${sharedMemory ? 'threads' : 'single'}` as const;
  const [module, glue] = await Promise.all([compile(BUILDS[name].url(), platform), BUILDS[name].glue()]);
  let primary: WebAssembly.Exports;
  const exports = await new Promise<Exports>((resolve, reject) => {
    const settings = {
      ...hostSettings(platform, hooks),
      wasmMemory: memory,
      cores: sharedMemory ? platform.cores() : 1,
      startWorker: () => platform.startWorker(name),
      instantiateWasm(imports: WebAssembly.Imports, done: (...parts: object[]) => void) {
        WebAssembly.instantiate(module, imports).then((instance) => {
          primary = instance.exports;
          done(instance, module);
        }, reject);
      },
    };
    glue.default(settings).then(resolve, reject);
  });
  const heap = memoryOf(memory, exports);

  // Instantiating a part puts its functions into the module's table.
  const loading = new Map<Part, Promise<void> | undefined>();
  const instantiate = async (part: Part) => {
    try {
      const code = await compile(PART_URLS[name][part](), platform);
      copyConstants(code, heap);
      await WebAssembly.instantiate(code, { '': primary });
      loading.set(part, undefined);
    } catch (error) {
      loading.delete(part);
      throw error;
    }
  };
  const load = (part: Part) => {
    if (!loading.has(part)) loading.set(part, instantiate(part));
    return loading.get(part);
  };
  return { exports, memory: heap, platform, whyNoThreads, load };
}
