// Writes a model of the shape of Llama 3.2 1B, with seeded bfloat16 weights in shards, and serves such a folder.
import { once } from 'node:events';
import { appendFileSync, createReadStream, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';

const [WIDTH, HIDDEN, KEY_WIDTH, LAYERS, VOCABULARY] = [2048, 8192, 512, 16, 128256];
const CONFIG = {
  model_type: 'llama',
  vocab_size: VOCABULARY,
  hidden_size: WIDTH,
  intermediate_size: HIDDEN,
  num_hidden_layers: LAYERS,
  num_attention_heads: 32,
  num_key_value_heads: 8,
  max_position_embeddings: 131072,
  rms_norm_eps: 1e-5,
  tie_word_embeddings: true,
  rope_theta: 500000,
  rope_scaling: {
    rope_type: 'llama3',
    factor: 32,
    low_freq_factor: 1,
    high_freq_factor: 4,
    original_max_position_embeddings: 8192,
  },
};
const LAYER = {
  'self_attn.q_proj': [WIDTH, WIDTH],
  'self_attn.k_proj': [KEY_WIDTH, WIDTH],
  'self_attn.v_proj': [KEY_WIDTH, WIDTH],
  'self_attn.o_proj': [WIDTH, WIDTH],
  'mlp.gate_proj': [HIDDEN, WIDTH],
  'mlp.up_proj': [HIDDEN, WIDTH],
  'mlp.down_proj': [WIDTH, HIDDEN],
  input_layernorm: [WIDTH],
  post_attention_layernorm: [WIDTH],
};

const bytesOf = (/** @type {number[]} */ shape) => shape.reduce((a, b) => a * b, 2);

let state = 1;
/** A vector is all ones. A matrix has either sign, and magnitudes from 2^-7 to 2^-5. */
function valuesOf(/** @type {number[]} */ shape) {
  const values = new Uint16Array(bytesOf(shape) / 2).fill(0x3f80);
  for (let i = 0; shape.length > 1 && i < values.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    values[i] = 0x3c00 | ((state >>> 16) & 0x80ff);
  }
  return values;
}

/** @type {(path: string, shapes: [string, number[]][]) => void} */
function writeShard(path, shapes) {
  let end = 0;
  const entries = shapes.map(([key, shape]) => {
    end += bytesOf(shape);
    return [key, { dtype: 'BF16', shape, data_offsets: [end - bytesOf(shape), end] }];
  });
  const header = JSON.stringify(Object.fromEntries(entries));
  writeFileSync(path, BigUint64Array.of(BigInt(header.length)));
  appendFileSync(path, header);
  for (const [, shape] of shapes) appendFileSync(path, new Uint8Array(valuesOf(shape).buffer));
}

export function writeSeededLlama(/** @type {string} */ folder) {
  /** @type {[string, number[]][][]} */
  const shards = [
    [
      ['model.embed_tokens.weight', [VOCABULARY, WIDTH]],
      ['model.norm.weight', [WIDTH]],
    ],
  ];
  for (let layer = 0; layer < LAYERS; layer++) {
    if (layer % 8 === 0) shards.push([]);
    for (const [name, shape] of Object.entries(LAYER))
      shards.at(-1)?.push([`model.layers.${layer}.${name}.weight`, shape]);
  }
  for (const [i, shapes] of shards.entries()) writeShard(join(folder, `model-${i}.safetensors`), shapes);
  const places = shards.flatMap((shapes, i) => shapes.map(([key]) => [key, `model-${i}.safetensors`]));
  const files = {
    'config.json': CONFIG,
    'model.safetensors.index.json': { weight_map: Object.fromEntries(places) },
    'tokenizer.json': { model: { type: 'BPE', vocab: { a: 0 }, merges: [] } },
  };
  for (const [name, json] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(json));
}

/** Serves a folder's files on loopback, in ranges and to any page. Port 0 picks a free one. */
export async function serveRanges(/** @type {string} */ folder, port = 0) {
  const open = { 'access-control-allow-origin': '*', 'access-control-expose-headers': '*' };
  const server = createServer(({ url, headers }, response) => {
    const name = readdirSync(folder).find((own) => url === `/${own}`);
    if (!name) return void response.writeHead(404, open).end();
    const { size } = statSync(join(folder, name));
    const [start = 0, end = size - 1] = headers.range?.match(/\d+/g)?.map(Number) ?? [];
    response.writeHead(headers.range ? 206 : 200, { ...open, 'content-range': `bytes ${start}-${end}/${size}` });
    createReadStream(join(folder, name), { start, end }).pipe(response);
  }).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() };
}
