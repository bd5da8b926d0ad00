// What a test's body can use inside its host.
export { differFromCpu, productCases } from './against_cpu.mjs';
export { architectureFolder, checkArchitecture, replay } from './fixtures.mjs';
export { readReusedTexture } from './reused_texture.mjs';

/** @typedef {(...values: any[]) => any} Method */

/** What `body` throws or rejects with, as "kind: message". */
export async function failure(/** @type {() => unknown} */ body) {
  try {
    await body();
    return 'nothing was thrown';
  } catch (error) {
    return error instanceof Error ? `${Reflect.get(error, 'kind') ?? error.name}: ${error.message}` : 'not an Error';
  }
}

/** Collects garbage until `done`, or until it has tried for long enough. */
export async function collectGarbage(/** @type {() => boolean} */ done) {
  for (let round = 0; round < 100 && !done(); round++) {
    globalThis.gc?.();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** Makes the host look like one without relaxed SIMD. Call it before `init`. */
export function hideRelaxedSimd() {
  WebAssembly.validate = () => false;
}

/** Makes the host refuse some memories, as iOS does. Call it before `init`. */
export function refuseMemory(/** @type {(limits: WebAssembly.MemoryDescriptor) => unknown} */ refuses) {
  WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [limits]) {
      if (refuses(limits)) throw new RangeError('out of memory');
      return new Memory(limits);
    },
  });
}

/**
 * Puts `instead` in the place of the method `name` of the global class `owner`. Gives a function that ends this.
 * @type {(owner: string, name: string, instead: (original: Method, values: any[], self: any) => unknown) => () => void}
 */
export function replace(owner, name, instead) {
  const { prototype } = Reflect.get(globalThis, owner);
  const original = prototype[name];
  prototype[name] = function (/** @type {unknown[]} */ ...values) {
    return instead(original.bind(this), values, this);
  };
  return () => {
    prototype[name] = original;
  };
}

/**
 * Shows each result of the method `name` of the global class `owner` to `see`. Gives a function that ends this.
 * @type {(owner: string, name: string, see: (result: any) => void) => () => void}
 */
function spy(owner, name, see) {
  return replace(owner, name, (original, values) => {
    const result = original(...values);
    see(result);
    return result;
  });
}

/** Notes the WebGPU devices and WebGL contexts that are opened from now on. `lose` takes them all away. */
export function watchGpus() {
  /** @type {(() => void)[]} */
  const losses = [];
  spy('GPUAdapter', 'requestDevice', async (opening) => {
    const device = await opening;
    losses.push(() => device.destroy());
  });
  spy('OffscreenCanvas', 'getContext', (gl) => losses.push(() => gl.getExtension('WEBGL_lose_context').loseContext()));
  return {
    lose() {
      for (const lose of losses) lose();
    },
  };
}

/** Counts the work that GPUs have been given and have not finished. `stop` gives the most that there has been. */
export function watchQueues() {
  let [unfinished, most] = [0, 0];
  const begin = () => {
    most = Math.max(most, ++unfinished);
  };
  const spies = [
    spy('GPUQueue', 'onSubmittedWorkDone', (done) => {
      begin();
      done.then(() => unfinished--);
    }),
    spy('WebGL2RenderingContext', 'fenceSync', begin),
    spy('WebGL2RenderingContext', 'deleteSync', () => unfinished--),
  ];
  return {
    stop() {
      for (const end of spies) end();
      return most;
    },
  };
}

/**
 * Repeats a product that autotuning has two variants for, until `done`. Says whether every result was right.
 * @type {(eg: import('./fixtures.mjs').Api, done: () => boolean | Promise<boolean>) => Promise<boolean>}
 */
export async function multiplyUntil(eg, done) {
  const ones = (/** @type {number} */ rows) =>
    eg.tensor(new Float32Array(rows * 1024).fill(1), { shape: [rows, 1024] });
  const [a, b] = [ones(32), ones(128)];
  for (let round = 0; round < 5000; round++) {
    const product = await eg.scope(() => a.matmul(b.t()).data());
    if (product.some((sum) => sum !== 1024)) return false;
    if (await done()) return true;
  }
  throw new Error('the tuning did not end');
}

/** Makes the page look hidden: it has no animation frames, and its timers take a minute. */
export function hide() {
  const setTimer = globalThis.setTimeout;
  Object.defineProperty(document, 'hidden', { value: true });
  Object.assign(globalThis, {
    requestAnimationFrame: () => 0,
    setTimeout: (/** @type {() => void} */ action) => setTimer(action, 60_000),
  });
}

/**
 * A run with dropout, a batch norm, shuffling and a schedule, whose first weights and order follow `seed`.
 * @param {import('./fixtures.mjs').Api} eg
 * @param {import('./fixtures.mjs').Api['train']['Trainer'] extends new (...values: infer A) => unknown ? A[4] : never} options
 */
export function experiment(eg, options, seed = 1) {
  const { nn, optim, data } = eg;
  return eg.scope(() => {
    eg.manualSeed(0);
    const x = eg.rand([40, 4]);
    eg.manualSeed(seed);
    const model = new nn.Sequential(
      new nn.Linear(4, 8),
      new nn.BatchNorm1d(8),
      new nn.Dropout(0.2),
      new nn.Linear(8, 4),
    );
    const adam = new optim.Adam(model.parameters(), { lr: 0.05 });
    const trainer = new eg.train.Trainer(
      model,
      adam,
      new data.DataLoader([x, x.argmax(1)], { batchSize: 6, shuffle: true }),
      ([input, target]) => {
        const output = model.forward(input);
        return { loss: eg.F.crossEntropy(output, target), output, target };
      },
      {
        scheduler: new optim.lrScheduler.ExponentialLR(adam, 0.98),
        validation: new data.DataLoader([x, x.argmax(1)], { batchSize: 16 }),
        metrics: ['accuracy', 'confusion_matrix'],
        ...options,
      },
    );
    const weights = () => eg.scope(() => eg.cat(Object.values(model.stateDict()).map((t) => t.flatten())).tolist());
    /** Trains, and aborts at that step. */
    const fitUntil = (last = 0) => {
      const stop = new AbortController();
      return trainer.fit({ signal: stop.signal, onEvent: ({ step }) => step === last && stop.abort() });
    };
    return { model, trainer, weights, fitUntil };
  });
}

/** A module of the repository, by its path from the root. */
export const load = (/** @type {string} */ path) => import(new URL(`../../../../${path}`, import.meta.url).href);

/** The bytes of such a file. */
export async function bytesOf(/** @type {string} */ path) {
  const url = new URL(`../../../../${path}`, import.meta.url);
  return url.protocol === 'file:' ? (await import('node:fs')).readFileSync(url) : (await fetch(url)).blob();
}

/** Whether there is such a file, in Node. */
export const exists = async (/** @type {string} */ path) => (await import('node:fs')).existsSync(path);
