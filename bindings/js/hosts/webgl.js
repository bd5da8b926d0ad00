// The WebGL2 host: passes the textures, shaders and draws of src/backends/webgl/host.h on to a context.
//
// This is an Emscripten library. Each entry is copied into the glue code as text, so it can refer to other entries but
// to nothing else in this file.
addToLibrary({
  /**
   * Polls `done` once in each task, because WebGL has no completion events. It starts with messages, which arrive at
   * once. After 4 ms it also waits for timers, which spare the CPU, unless they are throttled, as in a hidden tab.
   */
  $webglPoll: async (done) => {
    if (done()) return;
    const { port1, port2 } = new MessageChannel();
    let timersWork = false;
    const probe = setTimeout(() => {
      timersWork = true;
    }, 4);
    do {
      // A timer that is set from another timer takes at least 4 ms, so a message comes between them.
      await new Promise((resolve) => {
        port1.onmessage = timersWork && !globalThis.document?.hidden ? () => setTimeout(resolve, 1) : resolve;
        port2.postMessage(null);
      });
    } while (!done());
    clearTimeout(probe);
    port1.close();
  },

  /** The context's first failure, if it has had one. A failure is permanent. */
  $webglFailure(host) {
    const { gl } = host;
    const code = gl.getError();
    if (code === gl.OUT_OF_MEMORY) {
      host.failure ??= { message: 'out of memory: WebGL2 ran out while it worked', outOfMemory: true };
    } else if (gl.isContextLost()) {
      host.failure ??= { message: 'the WebGL2 context was lost' };
    } else if (code) {
      host.failure ??= { message: `WebGL2 reported the error 0x${code.toString(16)}` };
    }
    return host.failure;
  },

  /**
   * Waits for all earlier waits, and then until `done` returns true. Then it calls `finish`, and settles a C++ promise.
   * The promise rejects if `finish` throws or the context has failed.
   */
  $webglSettle__deps: ['$webglPoll', '$webglFailure', '$gpuSettle'],
  $webglSettle(host, promise, done, finish) {
    const outcome = host.waits
      .then(() => webglPoll(() => host.gl.isContextLost() || done()))
      .then(finish)
      .finally(() => {
        if (webglFailure(host)) throw host.failure;
      });
    host.waits = outcome.catch(() => {});
    gpuSettle(promise, outcome);
  },

  /** Like `webglSettle`, but waits until the GPU has finished all the commands so far. */
  $webglFence__deps: ['$webglSettle'],
  $webglFence(host, promise, finish) {
    const { gl } = host;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    const passed = () => {
      if (!fence || gl.clientWaitSync(fence, 0, 0) !== gl.TIMEOUT_EXPIRED) return true;
      // Chromium looks at its fences whenever commands arrive, and otherwise only every millisecond or two.
      gl.flush();
      return false;
    };
    webglSettle(host, promise, passed, () => {
      gl.deleteSync(fence);
      finish?.();
    });
  },

  $webglCompile(gl, type, source) {
    const shader = gl.createShader(type);
    // A lost context may return null, which would make the next calls throw.
    if (!shader) return null;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    return shader;
  },

  /** Starts to compile and link a fragment shader. */
  $webglProgram__deps: ['$webglCompile'],
  $webglProgram(gl, vertexShader, source) {
    const shader = webglCompile(gl, gl.FRAGMENT_SHADER, source);
    const program = gl.createProgram();
    if (!gl.isContextLost()) {
      gl.attachShader(program, vertexShader);
      gl.attachShader(program, shader);
      gl.linkProgram(program);
    }
    const release = () => {
      gl.deleteProgram(program);
      gl.deleteShader(shader);
    };
    return { program, shader, release };
  },

  /**
   * Binds a framebuffer for `readPixels`, and makes it the target of the latest draw, which changes no texel.
   *
   * Mesa's llvmpipe decides whether a read must wait by the first recent draw that it finds to use the texture
   * (lp_setup_is_resource_referenced). If that draw only samples it, the read overtakes a later draw into it, and gives
   * the tensor that the texture held before. A read of the latest draw's target always waits.
   */
  $webglBindForReading({ gl, blankProgram }, framebuffer) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.useProgram(blankProgram);
    gl.viewport(0, 0, 1, 1);
    gl.colorMask(false, false, false, false);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.colorMask(true, true, true, true);
  },

  /** Makes each layer of `texture` an output of the bound framebuffer. Returns whether the GPU can draw into that. */
  $webglAttachLayers(gl, texture, layers) {
    const attachments = Array.from({ length: layers }, (_, layer) => gl.COLOR_ATTACHMENT0 + layer);
    for (const [layer, attachment] of attachments.entries()) {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, attachment, texture, 0, layer);
    }
    gl.drawBuffers(attachments);
    return gl.checkFramebufferStatus(gl.FRAMEBUFFER) === gl.FRAMEBUFFER_COMPLETE;
  },

  eg_webgl_open__deps: [
    '$gpuGet',
    '$gpuAdd',
    '$gpuBytes',
    '$gpuWords',
    '$webglCompile',
    '$webglProgram',
    '$gpuGive',
    '$gpuSettleAt',
    '$gpuText',
  ],
  eg_webgl_open(lowPower, limits, name, settle) {
    gpuState.settle = gpuSettleAt(settle);
    const powerPreference = lowPower ? 'low-power' : 'high-performance';
    const attributes = { powerPreference, antialias: false, depth: false };
    // Safari 16 has an OffscreenCanvas without WebGL.
    const gl =
      (globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext('webgl2', attributes)) ||
      globalThis.document?.createElement('canvas').getContext('webgl2', attributes);
    if (!gl || gl.isContextLost()) return 0;

    // The reported precision of integers is not used, because it is unreliable: Firefox on Mesa reports 24 bits of 32.
    gpuWords(limits, 3).set([
      Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), ...gl.getParameter(gl.MAX_VIEWPORT_DIMS)),
      gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.HIGH_FLOAT)?.precision,
      Math.min(gl.getParameter(gl.MAX_DRAW_BUFFERS), gl.getParameter(gl.MAX_COLOR_ATTACHMENTS)),
    ]);
    const renderer = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    gpuWords(name, 1).set([gpuGive(`${gl.getParameter(renderer)}`)]);
    const triangle = 'gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);';
    const vertexShader = webglCompile(gl, gl.VERTEX_SHADER, `#version 300 es\nvoid main() { ${triangle} }`);
    const blank = '#version 300 es\nout highp ivec4 result; void main() { result = ivec4(0); }';
    return gpuAdd({
      gl,
      parallel: gl.getExtension('KHR_parallel_shader_compile'),
      vertexShader,
      blankProgram: webglProgram(gl, vertexShader, blank).program,
      uniforms: gl.createBuffer(),
      waits: Promise.resolve(),
      // A page may have only a few contexts, so this one does not wait for the garbage collector.
      release: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
    });
  },

  eg_webgl_destroy__deps: ['$gpuRemove'],
  eg_webgl_destroy: (id) => gpuRemove(id),

  eg_webgl_is_lost: (hostId) => Boolean(gpuGet(hostId).failure) || gpuGet(hostId).gl.isContextLost(),

  /** With 0 `layers`, this makes a plain texture. */
  eg_webgl_create_texture__deps: ['$webglFailure', '$webglAttachLayers'],
  eg_webgl_create_texture(hostId, width, height, layers) {
    const host = gpuGet(hostId);
    const { gl } = host;
    // Collect earlier errors first, so that they are not mistaken for this call's.
    webglFailure(host);
    const texture = gl.createTexture();
    const kind = layers ? gl.TEXTURE_2D_ARRAY : gl.TEXTURE_2D;
    gl.bindTexture(kind, texture);
    if (layers) gl.texStorage3D(kind, 1, gl.RGBA32I, width, height, layers);
    else gl.texStorage2D(kind, 1, gl.RGBA32I, width, height);
    const code = gl.getError();
    if (code && !gl.isContextLost()) {
      gl.deleteTexture(texture);
      return 0;
    }
    gl.texParameteri(kind, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(kind, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const release = () => {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    };
    if (!layers) {
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, kind, texture, 0);
    } else if (!webglAttachLayers(gl, texture, layers) && !gl.isContextLost()) {
      release();
      return 0;
    }
    return gpuAdd({ texture, framebuffer, release });
  },

  eg_webgl_create_program(hostId, source) {
    const { gl, vertexShader } = gpuGet(hostId);
    return gpuAdd(webglProgram(gl, vertexShader, gpuText(source)));
  },

  eg_webgl_link__deps: ['$webglSettle'],
  eg_webgl_link(hostId, id, promise) {
    const host = gpuGet(hostId);
    const { gl, parallel } = host;
    const { program, shader } = gpuGet(id);
    const compiled = () => !parallel || gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR);
    webglSettle(host, promise, compiled, () => {
      if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        const log = gl.getShaderInfoLog(shader) || gl.getProgramInfoLog(program);
        throw new Error(`a WebGL2 shader did not compile: ${log}`);
      }
      gl.useProgram(program);
      // Units past the end of the array are ignored.
      gl.uniform1iv(gl.getUniformLocation(program, 't'), [...Array(16).keys()]);
      // A shader that samples tiles has at most 15 other textures.
      gl.uniform1i(gl.getUniformLocation(program, 'tiles'), 15);
    });
  },

  eg_webgl_write(hostId, area, elements, bytes, elementSize) {
    const { gl } = gpuGet(hostId);
    const [id, width, height] = gpuWords(area, 3);
    const source = gpuBytes(elements, bytes);
    gl.bindTexture(gl.TEXTURE_2D, gpuGet(id).texture);
    // Upload in bands of rows, so that a large tensor needs no whole second copy.
    const band = Math.min(height, 64);
    const texels = new Int32Array(4 * width * band);
    const staging = elementSize === 1 ? texels : new Uint8Array(texels.buffer);
    for (let row = 0, at = 0; row < height; row += band, at += staging.length) {
      staging.set(source.subarray(at, at + staging.length));
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, Math.min(band, height - row), gl.RGBA_INTEGER, gl.INT, texels);
    }
  },

  eg_webgl_read__deps: ['$webglFence', '$webglBindForReading'],
  eg_webgl_read(hostId, area, elements, bytes, elementSize, promise) {
    const host = gpuGet(hostId);
    const { gl } = host;
    const [id, width, height] = gpuWords(area, 3);
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, 16 * width * height, gl.STREAM_READ);
    webglBindForReading(host, gpuGet(id).framebuffer);
    gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.INT, 0);
    webglFence(host, promise, () => {
      const target = gpuBytes(elements, bytes);
      const staging = elementSize === 1 ? new Int32Array(bytes) : target;
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, staging);
      gl.deleteBuffer(buffer);
      if (staging !== target) target.set(staging);
    });
  },

  eg_webgl_draw__deps: ['$webglFence'],
  eg_webgl_draw(hostId, draws, count, uniforms, words, promise) {
    const host = gpuGet(hostId);
    const { gl } = host;
    const DRAW_WORDS = 25;
    gl.bindBuffer(gl.UNIFORM_BUFFER, host.uniforms);
    gl.bufferData(gl.UNIFORM_BUFFER, gpuWords(uniforms, words), gl.STREAM_DRAW);
    for (let i = 0; i < count; i++) {
      const draw = gpuWords(draws + 4 * DRAW_WORDS * i, DRAW_WORDS);
      const [program, target, width, height, start, size, firstRow, startsSubmit, tiles] = draw;
      const sources = draw.subarray(9);
      if (startsSubmit) gl.flush();
      gl.useProgram(gpuGet(program).program);
      gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, host.uniforms, 4 * start, 4 * size);
      for (let unit = 0; sources[unit]; unit++) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, gpuGet(sources[unit]).texture);
      }
      if (tiles) {
        gl.activeTexture(gl.TEXTURE15);
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, gpuGet(tiles).texture);
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, gpuGet(target).framebuffer);
      gl.viewport(0, firstRow, width, height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    webglFence(host, promise);
  },
});
