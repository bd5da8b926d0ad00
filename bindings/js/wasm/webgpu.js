// The WebGPU host: passes the buffers, shaders and dispatches of src/backends/webgpu/host.h on to a GPUDevice.
// Emscripten links this into its glue, and copies each entry as text, so they can share only other entries.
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

  /** Where WebGPU and the tuning cache are in a browser. `Module.webgpu` takes its place elsewhere. */
  $GpuBrowser: class {
    async find(api) {
      if (api) throw new Error(`a browser chooses the graphics API itself, so "${api}" cannot be named`);
      if (globalThis.navigator?.gpu) return navigator.gpu;
      const insecure = globalThis.isSecureContext === false;
      throw new Error(insecure ? 'it needs a page from HTTPS or localhost' : 'there is no navigator.gpu here');
    }

    // Safari's IndexedDB may throw, or never answer; and an open connection would block others from deleting it.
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

  /** An open device. The constants for usage are not global in Node, so they are written out. */
  $GpuHost__deps: ['$gpuBytes', '$gpuWords', '$gpuHeld'],
  $GpuHost: class {
    constructor(device, owned) {
      Object.assign(this, { device, queue: device.queue, owned, layouts: new Map(), staging: new Map(), waits: 0 });
      device.lost.then((info) => this.lose(info.message));
    }

    release() {
      for (const buffer of [...this.staging.values()].flat()) buffer.destroy();
      this.timer?.querySet.destroy();
      this.closed = true;
      if (this.owned && this.waits === 0) this.device.destroy();
    }

    lose(why) {
      this.lost ??= new Error(`the WebGPU device was lost${why ? `: ${why}` : ''}`);
    }

    /** Calls `work` at once. Rejects if the device is lost, if it objects to `work`, or as the result does. */
    async checked(work, filter = 'validation') {
      this.device.pushErrorScope(filter);
      const result = (async () => work())();
      const objection = this.device.popErrorScope();
      if (++this.waits === 1) this.nudge();
      const [fault, outcome] = await Promise.allSettled([objection, result]);
      if (--this.waits === 0 && this.closed) this.release();
      if (this.lost) throw this.lost;
      if (fault.value && filter === 'validation') throw new Error(fault.value.message);
      if (fault.value) throw { message: `out of memory: ${fault.value.message}`, outOfMemory: true };
      if (outcome.reason ?? fault.reason) throw outcome.reason ?? fault.reason;
      return outcome.value;
    }

    // Firefox looks for finished work only every 100 ms, or when something is submitted.
    nudge() {
      if (this.nudging || !/Firefox/.test(globalThis.navigator?.userAgent)) return;
      this.nudging = setInterval(() => {
        if (this.waits > 0) this.queue.submit([]);
        else this.nudging = clearInterval(this.nudging);
      }, 2);
    }

    /** Gives `{ buffer }`, and a promise that says whether there was memory for it. */
    allocate(size, usage) {
      const held = { release: () => held.buffer?.destroy() };
      const create = () => {
        held.buffer = this.device.createBuffer({ size, usage });
      };
      const made = this.checked(() => this.checked(create), 'out-of-memory');
      return [held, made];
    }

    layout(buffers, writable) {
      const key = `${buffers} ${writable}`;
      if (!this.layouts.has(key)) {
        const COMPUTE = 4;
        const storage = Array.from({ length: buffers }, (_, i) =>
          (writable >> i) & 1 ? 'storage' : 'read-only-storage',
        );
        const entries = ['uniform', ...storage].map((type, i) => ({
          binding: i,
          visibility: COMPUTE,
          buffer: { type },
        }));
        const group = this.device.createBindGroupLayout({ entries });
        this.layouts.set(key, { group, layout: this.device.createPipelineLayout({ bindGroupLayouts: [group] }) });
      }
      return this.layouts.get(key);
    }

    async compile(held, code, buffers, writable) {
      const { group, layout } = this.layout(buffers, writable);
      const compute = { module: this.device.createShaderModule({ code }), entryPoint: 'main' };
      held.layout = group;
      held.pipeline = await this.device.createComputePipelineAsync({ layout, compute });
    }

    /** Ends and submits `encoder` with a copy of the start of `source`, and passes those bytes to `receive`. */
    async download(encoder, source, count, receive) {
      const [MAP_READ, COPY_DST, LARGEST_KEPT, MOST_KEPT] = [1, 8, 1 << 22, 8];
      const size = count > LARGEST_KEPT ? count : Math.max(256, 2 ** Math.ceil(Math.log2(count)));
      const kept = this.staging.get(size)?.pop();
      const [{ buffer }, made] = kept ? [{ buffer: kept }] : this.allocate(size, MAP_READ | COPY_DST);
      try {
        encoder.copyBufferToBuffer(source, 0, buffer, 0, count);
        this.queue.submit([encoder.finish()]);
        await Promise.all([made, buffer.mapAsync(MAP_READ, 0, count)]);
      } catch (error) {
        buffer.destroy();
        // Only the loss of the device aborts a mapping, and `device.lost` may tell of it later.
        if (error.name === 'AbortError') this.lose(error.message);
        throw error;
      }
      receive(buffer.getMappedRange(0, count));
      buffer.unmap();
      const free = this.staging.get(size) ?? [];
      if (size > LARGEST_KEPT || free.length === MOST_KEPT) buffer.destroy();
      else this.staging.set(size, [...free, buffer]);
    }

    // Some browsers refuse a view of shared memory, or of a memory above 2 GiB, and get a copy. Dawn in Node 20 does
    // not refuse shared memory, but crashes.
    write(buffer, bytes) {
      const mayCrash = globalThis.process?.versions?.node && !(bytes.buffer instanceof ArrayBuffer);
      try {
        this.queue.writeBuffer(buffer, 0, mayCrash ? bytes.slice() : bytes);
      } catch {
        this.queue.writeBuffer(buffer, 0, bytes.slice());
      }
    }

    read(source, bytes, count) {
      const receive = (mapped) => gpuBytes(bytes, count).set(new Uint8Array(mapped));
      return this.download(this.device.createCommandEncoder(), source, count, receive);
    }

    /** The two timestamps of the timed pass `index`. */
    timestamps(index) {
      const [QUERIES, QUERY_RESOLVE, COPY_SRC] = [2048, 512, 4];
      this.timer ??= {
        querySet: this.device.createQuerySet({ type: 'timestamp', count: QUERIES }),
        buffer: this.device.createBuffer({ size: 8 * QUERIES, usage: QUERY_RESOLVE | COPY_SRC }),
      };
      const { querySet } = this.timer;
      return {
        timestampWrites: { querySet, beginningOfPassWriteIndex: 2 * index, endOfPassWriteIndex: 2 * index + 1 },
      };
    }

    submit(dispatches, count, seconds) {
      const words = gpuWords(dispatches, 6 * count);
      const encoder = this.device.createCommandEncoder();
      let pass;
      let timed = 0;
      for (let at = 0; at < words.length; at += 6) {
        const isTimed = words[at + 4];
        if (!pass || isTimed || words[at - 2]) {
          pass?.end();
          pass = isTimed ? encoder.beginComputePass(this.timestamps(timed++)) : encoder.beginComputePass();
        }
        // A bind group is made at its first use, so that a fault in it is this submit's, and costs no scope of its own.
        const group = gpuHeld(words[at + 1]);
        group.made ??= this.device.createBindGroup(group.descriptor);
        pass.setPipeline(gpuHeld(words[at]).pipeline);
        pass.setBindGroup(0, group.made);
        pass.dispatchWorkgroups(words[at + 2], words[at + 3], words[at + 5]);
      }
      pass?.end();
      if (timed === 0) {
        this.queue.submit([encoder.finish()]);
        return this.queue.onSubmittedWorkDone();
      }
      encoder.resolveQuerySet(this.timer.querySet, 0, 2 * timed, this.timer.buffer, 0);
      return this.download(encoder, this.timer.buffer, 16 * timed, (mapped) => {
        const stamps = new BigInt64Array(mapped);
        const times = new Float64Array(wasmMemory.buffer, seconds >>> 0, timed);
        for (let i = 0; i < timed; i++) times[i] = Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e9;
      });
    }
  },

  // No other function is reached before this one, so it brings what they all need.
  eg_webgpu_start__deps: [
    '$GpuHost',
    '$gpuDescribe',
    '$gpuHandles',
    '$gpuHold',
    '$gpuPlatform',
    '$gpuSettle',
    '$wasmTable',
    '$UTF8ToString',
  ],
  eg_webgpu_start(settle) {
    gpuState.settle = wasmTable.get(settle);
  },

  // WebGPU does not list its adapters, but gives one for each kind of request.
  eg_webgpu_find(api, lowPower, wanted, found, promise) {
    const part = wanted ? UTF8ToString(wanted) : undefined;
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
    const report = ({ adapter, name, isFallback }, i) => {
      const words = [gpuHold({ adapter }), stringToNewUTF8(name), isFallback];
      gpuWords(found + 12 * i, 3).set(words);
    };
    const finding = gpuPlatform().find(UTF8ToString(api)).then(find);
    gpuSettle(
      promise,
      finding.then((entries) => entries.forEach(report)),
    );
  },

  eg_webgpu_describe(handle, found, promise) {
    const describe = async (device) => {
      if (!device?.createComputePipelineAsync) throw new Error('that is not the handle of a GPUDevice');
      const { name, isFallback } = gpuDescribe(device.adapterInfo);
      const words = [gpuHold({ device }), stringToNewUTF8(name), isFallback];
      gpuWords(found, 3).set(words);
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
    const place = cache && UTF8ToString(cache) ? [UTF8ToString(cache), UTF8ToString(name)] : undefined;
    const loadTuning = () =>
      new Promise((resolve) => {
        const limit = setTimeout(resolve, TUNING_WAIT_MS);
        const loading = place ? gpuPlatform().loadTuning(...place) : Promise.resolve();
        loading.then(resolve, () => resolve()).finally(() => clearTimeout(limit));
      });
    const request = (adapter) =>
      adapter.requestDevice({
        requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
        requiredLimits: Object.fromEntries(
          defaultLimits ? [] : Object.keys(DEFAULTS).map((k) => [k, adapter.limits[k]]),
        ),
      });
    const open = async ({ adapter, device: adopted }) => {
      const [device, tuning] = await Promise.all([adopted ?? request(adapter), loadTuning()]);
      const limit = (key) => Math.min(device.limits[key], defaultLimits ? DEFAULTS[key] : 2 ** 32 - 1);
      const words = [
        gpuHold(Object.assign(new GpuHost(device, !adopted), { place, saving: Promise.resolve() })),
        stringToNewUTF8(typeof tuning === 'string' ? tuning : ''),
        device.features.has('timestamp-query'),
        limit('maxStorageBuffersPerShaderStage'),
        Math.min(limit('maxStorageBufferBindingSize'), limit('maxBufferSize')),
        limit('maxComputeWorkgroupStorageSize'),
      ];
      gpuWords(opened, words.length).set(words);
    };
    gpuSettle(promise, open(gpuHeld(found)));
  },

  eg_webgpu_destroy__deps: ['$gpuDrop'],
  eg_webgpu_destroy: (id) => gpuDrop(id),

  eg_webgpu_is_lost: (host) => Boolean(gpuHeld(host).lost),

  eg_webgpu_create_buffer(host, size, promise) {
    const [COPY_SRC, COPY_DST, VERTEX, UNIFORM, STORAGE] = [4, 8, 32, 64, 128];
    const [held, made] = gpuHeld(host).allocate(size, COPY_SRC | COPY_DST | VERTEX | UNIFORM | STORAGE);
    gpuSettle(promise, made);
    return gpuHold(held);
  },

  eg_webgpu_create_pipeline(id, wgsl, length, buffers, writable, promise) {
    const [host, held] = [gpuHeld(id), {}];
    // TextDecoder refuses shared memory, so it gets a copy.
    const code = new TextDecoder().decode(gpuBytes(wgsl, length).slice());
    const compiled = host.checked(() => host.compile(held, code, buffers, writable));
    gpuSettle(promise, compiled);
    return gpuHold(held);
  },

  eg_webgpu_create_bind_group(pipeline, uniforms, buffers, count) {
    const [id, offset, size] = gpuWords(uniforms, 3);
    const storage = Array.from(gpuWords(buffers, count), gpuHeld);
    const resources = [{ buffer: gpuHeld(id).buffer, offset, size }, ...storage];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return gpuHold({ descriptor: { layout: gpuHeld(pipeline).layout, entries } });
  },

  eg_webgpu_write(id, buffer, bytes, count) {
    const host = gpuHeld(id);
    try {
      host.write(gpuHeld(buffer).buffer, gpuBytes(bytes, count));
    } catch (error) {
      // Nobody waits for a write, and the buffer must not be read as if it had been made.
      host.lose(`a write failed: ${error.message}`);
    }
  },

  eg_webgpu_read(id, buffer, bytes, count, promise) {
    const host = gpuHeld(id);
    const read = host.checked(() => host.read(gpuHeld(buffer).buffer, bytes, count >>> 0));
    gpuSettle(promise, read);
  },

  eg_webgpu_submit(id, dispatches, count, seconds, promise) {
    const host = gpuHeld(id);
    const done = host.checked(() => host.submit(dispatches, count, seconds));
    gpuSettle(promise, done);
  },

  eg_webgpu_export_device: (host) => gpuHandles.handleOf(gpuHeld(host).device),
  eg_webgpu_export_buffer: (buffer) => gpuHandles.handleOf(gpuHeld(buffer).buffer),

  // An application's buffer may be longer than a binding can be, or end in part of a word.
  eg_webgpu_import_buffer(handle, most, bytes, isReadable) {
    const STORAGE_AND_COPY_SRC = 128 | 4;
    const buffer = gpuHandles.objectOf(handle);
    new Float64Array(wasmMemory.buffer, bytes >>> 0, 1)[0] = buffer?.size ?? 0;
    gpuWords(isReadable, 1)[0] = (buffer?.usage & STORAGE_AND_COPY_SRC) === STORAGE_AND_COPY_SRC;
    return gpuHold({ buffer, size: (Math.min(buffer?.size, most) & ~3) >>> 0 });
  },

  eg_webgpu_save_tuning(id, pointer) {
    const [host, text] = [gpuHeld(id), UTF8ToString(pointer)];
    if (host.place) host.saving = host.saving.then(() => gpuPlatform().saveTuning(...host.place, text)).catch(() => {});
  },
});
