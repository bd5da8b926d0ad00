// Small models in the real ones' form, on a server of our own in place of the hub.
import { join } from 'node:path';
import * as eg from '../../../../dist/node.js';
import { fromRoot } from '../../../../examples/web/server.mjs';
import { hubEnvironment, serveHub } from './mock_hub.js';
import { output, scratch, write } from './scratch.js';

const TEXT = 'the quick brown fox jumps over the lazy dog. '.repeat(60);

/** A folder with a text, and a hub that serves two models by these names. It needs an open device. */
export async function withHub(gpt2 = 'test/gpt2', resnet18 = 'test/resnet18', text = TEXT) {
  const folder = scratch();
  const server = await serveHub();
  const put = (model: string, file: string, content: string | Uint8Array) => server.commit(model, { [file]: content });
  const tokenizer = await eg.io.characterTokenizer(text);
  const sizes = { n_positions: 32, vocab_size: tokenizer.vocabSize(), n_layer: 1, n_head: 2, n_embd: 32 };
  const gpt = new eg.models.GPT(...(Object.values(sizes) as [number]));
  const theirs = gpt
    .namedParameters()
    .map(([key, value]) => [key.replace('transformer.', ''), key.includes('.c_') ? value.T : value]);
  put(gpt2, 'config.json', JSON.stringify({ model_type: 'gpt2', ...sizes }));
  put(gpt2, 'tokenizer.json', tokenizer.toJson());
  put(
    gpt2,
    'model.safetensors',
    await eg.io.saveSafetensors({ ...Object.fromEntries(theirs), 'h.0.attn.bias': eg.ones([1]) }),
  );
  const seen = { input_size: [3, 32, 32], mean: [0.5, 0.5, 0.5], std: [0.2, 0.2, 0.2] };
  put(resnet18, 'config.json', JSON.stringify({ architecture: 'resnet18', num_classes: 5, pretrained_cfg: seen }));
  put(
    resnet18,
    'model.safetensors',
    await eg.scope(() => eg.io.saveSafetensors(new eg.models.ResNet18(5).stateDict())),
  );

  // With no Vulkan driver, a software GPU cannot be mistaken for a real one.
  const env = { ...hubEnvironment(server.url, join(folder, 'cache')), VK_ICD_FILENAMES: '' };
  return {
    folder,
    env,
    server,
    hub: server.url,
    text: write(join(folder, 'text.txt'), text),
    example: (name: string, ...args: string[]) =>
      output(process.execPath, [fromRoot(`examples/${name}.mjs`), ...args], env),
    command: (...args: string[]) => output(fromRoot('build/native/bin/everygrad'), args, env),
  };
}
