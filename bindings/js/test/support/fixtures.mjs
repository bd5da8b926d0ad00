// Replays the records of tests/fixtures through the TypeScript API. tests/fixtures/common.py defines their form.

/** @import * as Everygrad from '../../../../dist/index.js' */
/** @typedef {typeof Everygrad} Api */
/** @typedef {ReturnType<typeof JSON.parse>} Json */

const OUTPUT_SEED = 1000;
const PROJECTION_SEED = 3000;

/** @type {(seed: number, place: number) => number} */
function uniform(seed, place) {
  let x = place + Math.imul(seed, 0x9e3779b9);
  x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (x >>> 16) / 65536;
}

/** @type {(seed: number, place: number) => number} */
const weight = (seed, place) => (2 * Math.floor(16 * uniform(seed, place)) - 15) / 16;
/** @param {number | string} written */
const toNumber = (written) => Number(typeof written === 'string' ? written.replace('inf', 'Infinity') : written);
/** @param {string} name */
const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** @type {(shape: readonly number[], value: (place: number) => number) => Float64Array} */
function fill(shape, value) {
  const values = new Float64Array(shape.reduce((product, size) => product * size, 1));
  for (let i = 0; i < values.length; i++) values[i] = value(i);
  return values;
}

/** @type {(eg: Api, input: Json) => Everygrad.Tensor} */
function makeInput(eg, { shape, dtype, values, seed, low, high, whole, requires_grad: requiresGrad }) {
  const drawn = (/** @type {number} */ i) => low + (high - low) * uniform(seed, i);
  const data = fill(shape, values ? (i) => toNumber(values[i]) : whole ? (i) => Math.floor(drawn(i)) : drawn);
  return eg.tensor(data, { shape, dtype, requiresGrad });
}

/** @type {(json: Json, tensors: Everygrad.Tensor[], make?: (call: Json) => unknown) => Json} */
function toArgument(json, tensors, make) {
  if (Array.isArray(json)) return json.map((item) => toArgument(item, tensors, make));
  if (json === null || typeof json !== 'object') return json;
  if ('tensor' in json) return tensors[json.tensor];
  if ('number' in json) return toNumber(json.number);
  if ('module' in json) return make?.(json.module);
  return Object.fromEntries(
    Object.entries(json).map(([name, item]) => [camelCase(name), toArgument(item, tensors, make)]),
  );
}

/** @type {(what: string, actual: number, expected: number, allowed: number) => void} */
function expectNear(what, actual, expected, allowed) {
  const near = Number.isFinite(expected) ? Math.abs(actual - expected) <= allowed : Object.is(actual, expected);
  if (!near) throw new Error(`${what} is ${actual}, not ${expected}`);
}

/** @type {(what: string, tensor: Everygrad.Tensor | null | undefined, summary: Json, tolerance: number) => Promise<void>} */
async function expectSummary(what, tensor, summary, tolerance) {
  const wanted = `Tensor([${summary.shape.join(', ')}], ${summary.dtype})`;
  if (!tensor || `${tensor}` !== wanted) throw new Error(`${what} is ${tensor}, not ${wanted}`);
  const { samples, values: listed = samples, projections = [], scale = 0, nonfinite = 0 } = summary;
  const relative = summary.dtype === 'float32' ? tolerance : 0;
  const values = await tensor.data();
  for (const [k, written] of listed.entries()) {
    const place = samples ? Math.floor((k * (values.length - 1)) / (listed.length - 1)) : k;
    const expected = toNumber(written);
    expectNear(`${what}[${place}]`, Number(values[place]), expected, relative * (Math.abs(expected) + scale));
  }
  for (const [k, expected] of projections.entries()) {
    let [sum, squares, finite] = [0, 0, 0];
    for (let i = 0; i < values.length; i++) {
      const value = Number(values[i]);
      if (!Number.isFinite(value)) continue;
      sum += value * weight(PROJECTION_SEED + k, i);
      squares += (Math.abs(value) + scale) ** 2;
      finite++;
    }
    expectNear(`the count of ${what}'s values that are not finite`, values.length - finite, nonfinite, 0);
    expectNear(`a projection of ${what}`, sum, expected, relative * Math.sqrt(squares));
  }
}

/** @typedef {{ tensors: Json[], reads: Promise<unknown>[], modules: Everygrad.nn.Module[] }} Run */

/** @type {(eg: Api, call: Json, run: Run) => Json} */
function invoke(eg, { op, args, named, state, training }, run) {
  const values = toArgument(named ? [...args, named] : args, run.tensors, (made) => invoke(eg, made, run));
  if (op !== 'forward') {
    const path = camelCase(op).split('.');
    const callee =
      path.reduce((home, name) => Reflect.get(home, name), /** @type {Json} */ (eg)) ??
      Reflect.get(eg.F, camelCase(op));
    if (!op.startsWith('nn.')) return callee(...values);
    return run.modules[run.modules.push(new callee(...values)) - 1];
  }
  // The module's own tensors take the places of those that it was loaded from.
  const [module, ...inputs] = values;
  module.loadStateDict(Object.fromEntries(Object.entries(state).map(([key, at]) => [key, run.tensors[at.tensor]])));
  for (const [key, own] of [...module.namedParameters(), ...module.namedBuffers()])
    run.tensors[state[key].tensor] = own;
  return module.train(training).forward(...inputs);
}

/** @type {(eg: Api, row: Json, run: Run) => void} */
function makeCalls(eg, row, run) {
  const { tensors } = run;
  tensors.push(...row.inputs.map((/** @type {Json} */ input) => makeInput(eg, input)));
  for (const call of row.calls) {
    tensors.push(...[invoke(eg, call, run)].flat(2).filter((result) => result !== null));
    if (call.read) run.reads.push(tensors.at(-1).data());
  }
}

/**
 * A row's inputs, and its calls as a function from those to its outputs.
 * @type {(eg: Api, row: Json) => { inputs: Everygrad.Tensor[], forward(...inputs: Everygrad.Tensor[]): Everygrad.Tensor[] }}
 */
export const asFunction = (eg, row) => ({
  inputs: row.inputs.map((/** @type {Json} */ input) => makeInput(eg, { ...input, requires_grad: false })),
  forward(...inputs) {
    const run = { tensors: inputs.map((input) => input.clone()), reads: [], modules: [] };
    makeCalls(eg, { calls: row.calls.map((/** @type {Json} */ call) => ({ ...call, read: false })), inputs: [] }, run);
    return row.outputs.map((/** @type {Json} */ summary) => run.tensors[summary.tensor]);
  },
});

/** @type {(eg: Api, row: Json, run: Run) => void} */
function expectRefusal(eg, row, run) {
  const name = row.calls.at(-1).op.split('.').at(-1);
  try {
    makeCalls(eg, row, run);
  } catch (error) {
    const isOurs = error instanceof eg.EverygradError && error.kind === 'invalid_argument';
    if (isOurs && error.message.includes(`${camelCase(name)}: `)) return;
    throw error;
  }
  throw new Error('nothing was thrown');
}

/**
 * Only a row's last call may be asynchronous.
 * @type {(eg: Api, row: Json, tolerance: number) => Promise<void>}
 */
async function replayRow(eg, row, tolerance) {
  eg.manualSeed(0);
  /** @type {Run} */
  const run = { tensors: [], reads: [], modules: [] };
  try {
    if (row.throws) return eg.scope(() => expectRefusal(eg, row, run));
    eg.scope(() => {
      makeCalls(eg, row, run);
      return run.tensors;
    });
    const results = (await Promise.all(run.tensors)).flat();
    run.tensors = results.map((result) => (typeof result === 'boolean' ? eg.tensor(result) : result));
    await eg.scope(() => expectResults(eg, row, run, tolerance));
  } finally {
    for (const made of [...run.tensors, ...run.modules]) made.dispose?.();
  }
}

/** @type {(eg: Api, row: Json, run: Run, tolerance: number) => Promise<unknown>} */
function expectResults(eg, row, { tensors, reads }, tolerance) {
  const terms = row.outputs.flatMap((/** @type {Json} */ summary, /** @type {number} */ k) => {
    const output = tensors[summary.tensor];
    if (output?.requiresGrad !== Boolean(summary.requires_grad)) throw new Error(`output ${k}'s requiresGrad is wrong`);
    const { shape } = output;
    const weights = fill(shape, (i) => weight(OUTPUT_SEED + k, i));
    return output.requiresGrad ? [output.mul(eg.tensor(weights, { shape })).sum()] : [];
  });
  if (terms.length > 0) eg.stack(terms).sum().backward();
  return Promise.all([
    ...reads,
    ...row.outputs.map((/** @type {Json} */ s) => expectSummary(`tensor ${s.tensor}`, tensors[s.tensor], s, tolerance)),
    ...row.grads.map((/** @type {Json} */ s) =>
      expectSummary(`grad ${s.tensor}`, tensors[s.tensor]?.grad, s, tolerance),
    ),
  ]);
}

/**
 * Trains a model as its record says, and throws where it parts from PyTorch.
 * @type {(eg: Api, record: Json) => Promise<void>}
 */
async function replayModel(eg, record) {
  /** @type {Everygrad.nn.Layer} */
  const model = new (Reflect.get(eg.models, record.model))(toArgument(record.options, []));
  const parameters = model.namedParameters();
  expectNear('the number of parameters', parameters.length, Object.keys(record.parameters).length, 0);
  for (const [key, parameter] of parameters) {
    eg.scope(() => void parameter.detach().copy_(makeInput(eg, record.parameters[key])));
  }
  const sgd = new eg.optim.SGD(model.parameters(), record.sgd);
  for (const [step, { input, target }] of record.batches.entries()) {
    const loss = eg.scope(() => {
      sgd.zeroGrad();
      const loss = eg.F.crossEntropy(
        model.forward(makeInput(eg, input)).flatten(0, -2),
        makeInput(eg, target).flatten(),
      );
      loss.backward();
      sgd.step();
      return loss;
    });
    for (const [key, parameter] of step === 0 ? parameters : []) {
      await eg.scope(() => expectSummary(`the gradient of ${key}`, parameter.grad, record.grads[key], 1e-4));
    }
    expectNear(`step ${step}'s loss`, await loss.item(), record.losses[step], Math.min(1e-4, 10 * record.gap));
    loss.dispose();
  }
  const logits = () => model.eval().forward(makeInput(eg, record.batches[0].input));
  await eg.scope(() => expectSummary('the logits', logits(), record.logits, 1e-3));
  sgd.dispose();
  model.dispose();
}

/**
 * The files of a record of tests/fixtures/hub/architectures, and its inputs.
 * @type {(eg: Api, record: Json) => Promise<{ folder: Everygrad.io.Folder, inputs: Json }>}
 */
export async function architectureFolder(eg, record) {
  const weights = Object.entries(record.weights).map(([key, spec]) => [key, makeInput(eg, spec)]);
  const files = new Map([
    ['config.json', new Blob([JSON.stringify(record.config)])],
    ['model.safetensors', new Blob([await eg.io.saveSafetensors(Object.fromEntries(weights))])],
  ]);
  const inputs = Object.entries(record.inputs).map(([name, spec]) => [camelCase(name), makeInput(eg, spec)]);
  return { folder: await eg.io.openFolder(files), inputs: Object.fromEntries(inputs) };
}

/**
 * Throws unless such a record's model gives its output.
 * @type {(eg: Api, record: Json) => Promise<void>}
 */
export async function checkArchitecture(eg, record) {
  const { folder, inputs } = await architectureFolder(eg, record);
  const { input, ...others } = inputs;
  const output = (await eg.pretrained.load(folder)).forward(input, others);
  const counted = others.attentionMask && output.shape.length === 3 ? others.attentionMask.unsqueeze(2) : 1;
  await expectSummary('the output', output.mul(counted), record.output, 1e-3);
}

/**
 * Replays rows of the op table, or models, and gives a line for each that fails.
 * @type {(eg: Api, records: import('./suite.mjs').Records) => Promise<string[]>}
 */
export async function replay(eg, { isModel, lines, tolerance }) {
  const failures = [];
  for (const row of lines.map((line) => JSON.parse(line))) {
    try {
      await (isModel ? replayModel(eg, row) : replayRow(eg, row, tolerance));
    } catch (error) {
      failures.push(`${row.name}: ${error}`);
    }
  }
  return failures;
}
