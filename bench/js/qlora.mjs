// The page's half of ../qlora.mjs.

/**
 * Loads the model at `url` in 4 bits, and takes steps of QLoRA on 512 tokens.
 * @param {{ device: 'cpu' | 'webgpu', url: string, steps: number }} job
 * @param {typeof import('../../dist/index.js')} eg
 */
export async function run({ device, url, steps }, eg) {
  const { name } = await eg.init({ device });
  const start = performance.now();
  const model = await eg.pretrained.load(await eg.io.openFolder(url), { dtype: 'float16', bits: 4 });
  const loaded = { seconds: (performance.now() - start) / 1000, bytes: eg.memory().bytes };

  const lora = new eg.nn.LoRA(model, { r: 8, loraAlpha: 16, targetModules: ['q_proj', 'v_proj'] }).train();
  model.gradientCheckpointingEnable();
  const optimizer = new eg.optim.AdamW(lora.parameters(), { lr: 1e-3 });
  const scaler = new eg.amp.GradScaler({ initScale: 1024 });
  const tokens = eg.randint(128256, [1, 512]);
  const taken = [];
  for (let step = 0; step < steps; step++) {
    const began = performance.now();
    using loss = eg.scope(() => {
      optimizer.zeroGrad();
      const loss = eg.autocast('float16', () => model.loss(tokens, tokens));
      scaler.scale(loss).backward();
      scaler.step(optimizer);
      scaler.update();
      return loss;
    });
    const value = await loss.item();
    await eg.synchronize();
    taken.push({ loss: value, seconds: (performance.now() - began) / 1000 });
  }
  return { name, loaded, taken, peakBytes: eg.memory().peakBytes };
}
