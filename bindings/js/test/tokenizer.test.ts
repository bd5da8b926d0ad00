// Tokenizers on JavaScript's regular expressions. tests/io/tokenizer_test.cpp runs the same fixtures on PCRE2.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../../../examples/web/server.mjs';
import { HOSTS, useHost } from './support/hosts.js';

interface Fixture {
  name: string;
  file: object;
  examples: { text: string; ids: number[]; decoded?: string }[];
}

const FIXTURES: Fixture[] = readFileSync(fromRoot('tests/fixtures/tokenizer.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe.each(HOSTS)('$name', ({ open }) => {
  const run = useHost(open);

  test.for(FIXTURES)("$name get the ids that Hugging Face's tokenizers give", async (fixture) => {
    const results = await run(async (eg, _, { file, examples }) => {
      const tokenizer = await eg.io.loadTokenizer(new TextEncoder().encode(JSON.stringify(file)));
      const own = examples.map(({ text, ids }) => ({
        text,
        ids: tokenizer.encode(text),
        decoded: tokenizer.decode(ids),
      }));
      tokenizer.dispose();
      return own;
    }, fixture);
    expect(results).toEqual(fixture.examples.map((example) => ({ decoded: example.text, ...example })));
  });

  test('a word or a run of spaces may be very long', async () => {
    const counts = await run(async (eg) => {
      const model = { vocab: { Ã: 0, '©': 1, Ġ: 2 }, merges: [] };
      const file = JSON.stringify({ model, pre_tokenizer: { type: 'ByteLevel' } });
      const tokenizer = await eg.io.loadTokenizer(new TextEncoder().encode(file));
      const lengths = ['é'.repeat(200_000), `${' '.repeat(200_000)}é`].map((text) => tokenizer.encode(text).length);
      tokenizer.dispose();
      return lengths;
    });
    expect(counts).toEqual([400_000, 200_002]);
  });
});
