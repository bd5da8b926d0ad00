// The WebGPU host: passes the buffers, shaders and dispatches of src/backends/webgpu/host.h on to a GPUDevice.
// This file has the functions that C++ calls, and finds adapters. webgpu_device.js works on an open device.
addToLibrary({
  /** The numbers that stand for an application's GPUDevice and GPUBuffer in C++. They do not keep those alive. */
  $GpuHandles: class {
    constructor() {
      this.handles = new WeakMap();
      this.objects = new Map();
      this.lastHandle = 0;
      this.collector = new FinalizationRegistry((handle) => this.objects.delete(handle));
    }

    handleOf(object) {
      if (!this.handles.has(object)) {
        this.handles.set(object, ++this.lastHandle);
        this.objects.set(this.lastHandle, new WeakRef(object));
        this.collector.register(object, this.lastHandle);
      }
      return this.handles.get(object);
    }

    objectOf(handle) {
      return this.objects.get(handle)?.deref();
    }
  },
  $gpuHandles__deps: ['$GpuHandles'],
  $gpuHandles__postset: 'gpuHandles = Module.webgpuHandles = new GpuHandles();',
  $gpuHandles: 0,

  /** Finds WebGPU, and stores the tuning cache, in a browser. In Node, `Module.webgpu` replaces it. */
  $GpuBrowser: class {
    async find(api) {
      if (api) throw new Error(`a browser chooses the graphics API itself, so "${api}" cannot be named`);
      if (globalThis.navigator?.gpu) return navigator.gpu;
      const insecure = globalThis.isSecureContext === false;
      throw new Error(insecure ? 'it needs a page from HTTPS or localhost' : 'there is no navigator.gpu here');
    }

    // Safari's IndexedDB may throw or never answer, so callers must allow for both. The connection is closed after each
    // use, because an open one would block others from deleting the database.
    async inStore(database, mode, use) {
      const opening = indexedDB.open(database);
      opening.onupgradeneeded = () => opening.result.createObjectStore('everygrad-tuning');
      const outcome = (request) =>
        new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
      await outcome(opening);
      try {
        const request = use(opening.result.transaction('everygrad-tuning', mode).objectStore('everygrad-tuning'));
        await outcome(request);
        return request.result;
      } finally {
        opening.result.close();
      }
    }

    loadTuning(cache, adapter) {
      return this.inStore(cache, 'readonly', (store) => store.get(adapter));
    }

    saveTuning(cache, adapter, text) {
      return this.inStore(cache, 'readwrite', (store) => store.put(text, adapter));
    }
  },
  $gpuPlatform__deps: ['$GpuBrowser'],
  $gpuPlatform: () => Module.webgpu ?? new GpuBrowser(),

  /** A name for a GPUAdapterInfo, whose fields each implementation fills in its own way, or leaves empty. */
  $gpuDescribe(info = {}) {
    const { vendor, architecture, device, description } = info;
    const model = /^(0x)?[\da-f]*$/i.test(device ?? '') ? description : device.replaceAll('-', ' ').trim();
    const name = `${model || `${vendor ?? ''} ${architecture ?? ''}`.trim() || 'an unnamed GPU'} (WebGPU)`;
    return { name, isFallback: info.isFallbackAdapter };
  },

  // C++ calls this before any other function here, so it lists the dependencies of them all.
  eg_webgpu_start__deps: [
    '$GpuHost',
    '$gpuDescribe',
    '$gpuHandles',
    '$gpuAdd',
    '$gpuPlatform',
    '$gpuSettle',
    '$gpuText',
    '$gpuStoreWords',
  ],
  eg_webgpu_start(settle) {
    gpuState.settle = gpuSettleAt(settle);
  },

  // WebGPU cannot list its adapters, so this makes each kind of request and collects the answers.
  eg_webgpu_find(api, lowPower, wanted, found, promise) {
    const part = wanted ? gpuText(wanted) : undefined;
    const preferences = lowPower ? ['low-power', 'high-performance'] : ['high-performance', 'low-power'];
    const requests = [...preferences.map((powerPreference) => ({ powerPreference })), { forceFallbackAdapter: true }];
    const find = async (gpu) => {
      const seen = new Map();
      for (const request of requests) {
        const adapter = await gpu.requestAdapter(request);
        if (!adapter && seen.size === 0) throw new Error('there is no adapter');
        if (!adapter) continue;
        const { name, isFallback } = gpuDescribe(adapter.info);
        const entry = { adapter, name, isFallback: isFallback || adapter.isFallbackAdapter };
        if (part !== undefined && name.toLowerCase().includes(part.toLowerCase())) return [entry];
        seen.set(name, entry);
      }
      if (part === undefined) return [...seen.values()];
      throw new Error(`there is no adapter named "${part}", only ${[...seen.keys()].join(', ')}`);
    };
    const report = ({ adapter, name, isFallback }, i) =>
      gpuStoreWords(found + 12 * i, [gpuAdd({ adapter }), gpuGive(name), isFallback]);
    const finding = gpuPlatform().find(gpuText(api)).then(find);
    gpuSettle(
      promise,
      finding.then((entries) => entries.forEach(report)),
    );
  },

  eg_webgpu_describe(handle, found, promise) {
    const describe = async (device) => {
      if (!device?.createComputePipelineAsync) throw new Error('that is not the handle of a GPUDevice');
      const { name, isFallback } = gpuDescribe(device.adapterInfo);
      gpuStoreWords(found, [gpuAdd({ device }), gpuGive(name), isFallback]);
    };
    gpuSettle(promise, describe(gpuHandles.objectOf(handle)));
  },

  eg_webgpu_open(found, name, defaultLimits, cache, opened, promise) {
    const TUNING_WAIT_MS = 500;
    const DEFAULTS = {
      maxStorageBuffersPerShaderStage: 8,
      maxStorageBufferBindingSize: 128 << 20,
      maxBufferSize: 256 << 20,
      maxComputeWorkgroupStorageSize: 16384,
    };
    const MATRICES = 'chromium-experimental-subgroup-matrix';
    const FEATURES = ['timestamp-query', 'shader-f16', 'subgroups', MATRICES];
    const place = cache && gpuText(cache) ? [gpuText(cache), gpuText(name)] : undefined;
    const loadTuning = () =>
      new Promise((resolve) => {
        const limit = setTimeout(resolve, TUNING_WAIT_MS);
        const loading = place ? gpuPlatform().loadTuning(...place) : Promise.resolve();
        loading.then(resolve, () => resolve()).finally(() => clearTimeout(limit));
      });
    const request = (adapter) =>
      adapter.requestDevice({
        requiredFeatures: FEATURES.filter((feature) => adapter.features.has(feature)),
        requiredLimits: Object.fromEntries(
          defaultLimits ? [] : Object.keys(DEFAULTS).map((k) => [k, adapter.limits[k]]),
        ),
      });
    const open = async ({ adapter, device: adopted }) => {
      const [device, tuning] = await Promise.all([adopted ?? request(adapter), loadTuning()]);
      const limit = (key) => Math.min(device.limits[key], defaultLimits ? DEFAULTS[key] : 2 ** 32 - 1);
      const info = (adapter?.info ?? device.adapterInfo) || {};
      const subgroups = device.features.has('subgroups') ? [info.subgroupMinSize, info.subgroupMaxSize] : [0, 0];
      const matrices = device.features.has(MATRICES) ? [...(info.subgroupMatrixConfigs ?? [])] : [];
      const hasSquare = (size) =>
        matrices.some(
          (c) => `${[c.componentType, c.resultComponentType, c.M, c.N, c.K]}` === `f16,f32,${[size, size, size]}`,
        );
      const words = [
        gpuAdd(Object.assign(new GpuHost(device, !adopted), { place, saving: Promise.resolve() })),
        gpuGive(typeof tuning === 'string' ? tuning : ''),
        device.features.has('timestamp-query'),
        limit('maxStorageBuffersPerShaderStage'),
        Math.min(limit('maxStorageBufferBindingSize'), limit('maxBufferSize')),
        limit('maxComputeWorkgroupStorageSize'),
        device.features.has('shader-f16'),
        ...subgroups,
        [16, 8].find(hasSquare),
      ];
      gpuStoreWords(opened, words);
    };
    gpuSettle(promise, open(gpuGet(found)));
  },

  eg_webgpu_destroy__deps: ['$gpuRemove'],
  eg_webgpu_destroy: (id) => gpuRemove(id),

  eg_webgpu_is_lost: (host) => Boolean(gpuGet(host).lost),

  eg_webgpu_create_buffer(host, size, promise) {
    const [COPY_SRC, COPY_DST, VERTEX, UNIFORM, STORAGE] = [4, 8, 32, 64, 128];
    const [entry, made] = gpuGet(host).allocate(size, COPY_SRC | COPY_DST | VERTEX | UNIFORM | STORAGE);
    gpuSettle(promise, made);
    return gpuAdd(entry);
  },

  eg_webgpu_create_pipeline(id, wgsl, length, buffers, writable, promise) {
    const [host, entry] = [gpuGet(id), {}];
    // TextDecoder refuses shared memory, so it gets a copy.
    const code = new TextDecoder().decode(gpuBytes(wgsl, length).slice());
    const compiled = host.checked(() => host.compile(entry, code, buffers, writable));
    gpuSettle(promise, compiled);
    return gpuAdd(entry);
  },

  eg_webgpu_create_bind_group(pipeline, uniforms, buffers, count) {
    const [id, offset, size] = gpuWords(uniforms, 3);
    const storage = Array.from(gpuWords(buffers, count), gpuGet);
    const resources = [{ buffer: gpuGet(id).buffer, offset, size }, ...storage];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return gpuAdd({ descriptor: { layout: gpuGet(pipeline).layout, entries } });
  },

  eg_webgpu_write(id, buffer, bytes, count) {
    const host = gpuGet(id);
    try {
      host.write(gpuGet(buffer).buffer, gpuBytes(bytes, count));
    } catch (error) {
      // Nobody waits for a write, so treat the device as lost. Otherwise a read would return stale data.
      host.lose(`a write failed: ${error.message}`);
    }
  },

  eg_webgpu_read(id, buffer, bytes, count, promise) {
    const host = gpuGet(id);
    const read = host.checked(() => host.read(gpuGet(buffer).buffer, bytes, count >>> 0));
    gpuSettle(promise, read);
  },

  eg_webgpu_submit(id, dispatches, count, seconds, promise) {
    const host = gpuGet(id);
    const done = host.checked(() => host.submit(dispatches, count, seconds));
    gpuSettle(promise, done);
  },

  eg_webgpu_export_device: (host) => gpuHandles.handleOf(gpuGet(host).device),
  eg_webgpu_export_buffer: (buffer) => gpuHandles.handleOf(gpuGet(buffer).buffer),

  // An application's buffer may be longer than a binding can be, or have a size that is not a multiple of four.
  eg_webgpu_import_buffer(handle, most, bytes, isReadable) {
    const STORAGE_AND_COPY_SRC = 128 | 4;
    const buffer = gpuHandles.objectOf(handle);
    gpuStore(bytes, Float64Array.of(buffer?.size ?? 0));
    gpuStoreWords(isReadable, [(buffer?.usage & STORAGE_AND_COPY_SRC) === STORAGE_AND_COPY_SRC]);
    return gpuAdd({ buffer, size: (Math.min(buffer?.size, most) & ~3) >>> 0 });
  },

  eg_webgpu_save_tuning(id, pointer) {
    const [host, text] = [gpuGet(id), gpuText(pointer)];
    if (host.place) host.saving = host.saving.then(() => gpuPlatform().saveTuning(...host.place, text)).catch(() => {});
  },
});
