// What the projects do with the package. Between them, these need each file of a wasm build.

async function firstAndLastLoss(eg, model, lossOf) {
  const adam = new eg.optim.Adam(model.parameters(), { lr: 0.02 });
  const losses = [];
  for (let step = 0; step < 40; step++) {
    const loss = eg.scope(() => {
      adam.zeroGrad();
      const loss = lossOf();
      loss.backward();
      adam.step();
      return loss.item();
    });
    losses.push(await loss);
  }
  return [losses[0], losses.at(-1)];
}

/** Trains a small network on each device, and takes its weights through a file. */
export async function train(eg, devices) {
  const runs = [];
  for (const device of devices) {
    const { name, reason } = await eg.init({ device, threads: 2 });
    eg.manualSeed(0);
    const model = new eg.nn.Sequential(new eg.nn.Linear(4, 16), new eg.nn.ReLU(), new eg.nn.Linear(16, 4));
    const x = eg.randn([64, 4]);
    const losses = await firstAndLastLoss(eg, model, () => eg.F.crossEntropy(model.forward(x), x.argmax(1)));
    model.loadStateDict((await eg.io.load(await eg.io.saveSafetensors(model.stateDict()))).tensors);
    runs.push({ device, name, reason, losses });
  }
  return runs;
}

/** Teaches a GPT to count, on wasm. `moved` is how far its embeddings went. */
export async function trainGpt(eg) {
  const { name, reason } = await eg.init({ device: 'cpu', threads: 2 });
  eg.manualSeed(0);
  const model = new eg.models.GPT({ blockSize: 8, vocabSize: 11, nLayer: 1, nHead: 2, nEmbd: 16 });
  const positions = () => model.stateDict()['transformer.wpe.weight'].data();
  const before = await positions();
  const tokens = Array.from({ length: 11 }, (_, row) => Array.from({ length: 9 }, (_, i) => (row + i) % 11));
  const text = eg.tensor(tokens, { dtype: 'int32' });
  const losses = await firstAndLastLoss(eg, model, () =>
    eg.F.crossEntropy(model.forward(text.narrow(1, 0, 8)).flatten(0, 1), text.narrow(1, 1, 8).flatten()),
  );
  const after = await positions();
  return [{ device: 'cpu', name, reason, losses, moved: Math.max(...after.map((x, i) => Math.abs(x - before[i]))) }];
}

/** Puts the outcome where the test looks for it. */
export async function show(running) {
  const outcome = await running.catch((error) => String(error));
  document.documentElement.dataset.outcome = JSON.stringify(outcome);
}
