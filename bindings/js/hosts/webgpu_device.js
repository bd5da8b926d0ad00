// An open GPUDevice, for webgpu.js: error scopes, layouts, submits, timestamps, and reads through staging buffers.
addToLibrary({
  /** An open device. Node has no global GPUBufferUsage or GPUShaderStage, so their values are written out. */
  $GpuHost__deps: ['$gpuBytes', '$gpuWords', '$gpuStore', '$gpuGet'],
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

    /**
     * Calls `work` immediately, inside an error scope. Rejects if the device is lost, if the scope catches an error, or
     * if the result of `work` rejects.
     */
    async checked(work, filter = 'validation') {
      this.device.pushErrorScope(filter);
      const result = (async () => work())();
      const scope = this.device.popErrorScope();
      if (++this.waits === 1) this.poll();
      const [scoped, outcome] = await Promise.allSettled([scope, result]);
      if (--this.waits === 0 && this.closed) this.release();
      if (this.lost) throw this.lost;
      if (scoped.value && filter === 'validation') throw new Error(scoped.value.message);
      if (scoped.value) throw { message: `out of memory: ${scoped.value.message}`, outOfMemory: true };
      if (outcome.reason ?? scoped.reason) throw outcome.reason ?? scoped.reason;
      return outcome.value;
    }

    // Firefox checks for finished work only every 100 ms, or at a submit. So keep submitting nothing during a wait.
    poll() {
      if (this.polling || !/Firefox/.test(globalThis.navigator?.userAgent)) return;
      this.polling = setInterval(() => {
        if (this.waits > 0) this.queue.submit([]);
        else this.polling = clearInterval(this.polling);
      }, 2);
    }

    /** Returns an object with the `buffer`, and a promise that rejects if there was no memory for it. */
    allocate(size, usage) {
      const entry = { release: () => entry.buffer?.destroy() };
      const create = () => {
        entry.buffer = this.device.createBuffer({ size, usage });
      };
      const made = this.checked(() => this.checked(create), 'out-of-memory');
      return [entry, made];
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

    async compile(entry, code, buffers, writable) {
      const { group, layout } = this.layout(buffers, writable);
      const compute = { module: this.device.createShaderModule({ code }), entryPoint: 'main' };
      entry.layout = group;
      entry.pipeline = await this.device.createComputePipelineAsync({ layout, compute });
    }

    /** Submits `encoder`, then reads back the first `count` bytes of `source` and passes them to `receive`. */
    async download(encoder, source, count, receive) {
      const [MAP_READ, COPY_DST, MAX_POOLED_BYTES, MAX_POOLED] = [1, 8, 1 << 22, 8];
      const size = count > MAX_POOLED_BYTES ? count : Math.max(256, 2 ** Math.ceil(Math.log2(count)));
      const kept = this.staging.get(size)?.pop();
      const [{ buffer }, made] = kept ? [{ buffer: kept }] : this.allocate(size, MAP_READ | COPY_DST);
      try {
        encoder.copyBufferToBuffer(source, 0, buffer, 0, count);
        this.queue.submit([encoder.finish()]);
        await Promise.all([made, buffer.mapAsync(MAP_READ, 0, count)]);
      } catch (error) {
        buffer.destroy();
        // Only the loss of the device aborts a mapping, and `device.lost` may not have resolved yet.
        if (error.name === 'AbortError') this.lose(error.message);
        throw error;
      }
      receive(buffer.getMappedRange(0, count));
      buffer.unmap();
      const free = this.staging.get(size) ?? [];
      if (size > MAX_POOLED_BYTES || free.length === MAX_POOLED) buffer.destroy();
      else this.staging.set(size, [...free, buffer]);
    }

    // Some browsers refuse a view of shared memory, or of a memory above 2 GiB, and get a copy. Dawn in Node 20 does
    // not refuse shared memory, but crashes.
    write(buffer, bytes) {
      const mayCrash = globalThis.process?.versions?.node && !(bytes.buffer instanceof ArrayBuffer);
      if (mayCrash) return this.writeCopy(buffer, bytes);
      try {
        this.queue.writeBuffer(buffer, 0, bytes);
      } catch {
        this.writeCopy(buffer, bytes);
      }
    }

    // The copy goes in pieces through one array, since allocating a new one takes longer than the write.
    writeCopy(buffer, bytes) {
      this.piece ??= new Uint8Array(1 << 20);
      for (let at = 0; at < bytes.length; at += this.piece.length) {
        const part = bytes.subarray(at, at + this.piece.length);
        this.piece.set(part);
        this.queue.writeBuffer(buffer, at, this.piece, 0, part.length);
      }
    }

    read(source, bytes, count) {
      const receive = (mapped) => gpuStore(bytes, new Uint8Array(mapped));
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
        const isNewPass = !pass || isTimed || words[at - 2];
        if (isNewPass) {
          pass?.end();
          pass = isTimed ? encoder.beginComputePass(this.timestamps(timed++)) : encoder.beginComputePass();
        }
        // A bind group is created at its first use, so this submit's error scope covers it, and it needs none itself.
        const group = gpuGet(words[at + 1]);
        group.made ??= this.device.createBindGroup(group.descriptor);
        if (isNewPass || words[at] !== words[at - 6]) pass.setPipeline(gpuGet(words[at]).pipeline);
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
        const times = new Float64Array(timed);
        for (let i = 0; i < timed; i++) times[i] = Number(stamps[2 * i + 1] - stamps[2 * i]) / 1e9;
        gpuStore(seconds, times);
      });
    }
  },
});
