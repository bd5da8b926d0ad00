// The op table, the random graphs, the four models, half precision and a pretrained model, on each backend that Firefox
// and WebKit offer.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { useHost } from '../../../bindings/js/test/support/hosts.js';
import { testNarrowElements } from '../../../bindings/js/test/support/narrow_elements.js';
import { scratch } from '../../../bindings/js/test/support/scratch.js';
import { PARTS } from '../../../bindings/js/test/support/suite.mjs';
import { fromRoot } from '../../../examples/web/server.mjs';
import { firefox, open, webkit } from './hosts.js';

const BROWSERS = [
  { name: 'Firefox', launch: firefox, devices: ['webgpu', 'webgl', 'cpu'] },
  { name: 'WebKit', launch: webkit, devices: ['webgl', 'cpu'] },
] as const;

const TEXT = 'Is it going to snow in Zürich?';

function embedNatively(): number[] {
  const file = join(scratch(), 'text.txt');
  writeFileSync(file, TEXT);
  const args = ['embed', `${process.env.EVERYGRAD_TEST_ENCODER}`, file, '--device', 'cpu', '--json'];
  const [line = ''] = execFileSync(fromRoot('build/native/bin/everygrad'), args, { encoding: 'utf8' }).split('\n');
  return JSON.parse(line).embedding;
}

describe.each(BROWSERS)('$name', ({ launch, devices }) => {
  test('it offers these backends and no other', async () => {
    await using host = await open(launch);
    const found = await host.run(async (eg) => {
      const offered = [];
      for (const device of ['webgpu', 'webgl', 'cpu'] as const) {
        offered.push(await eg.init({ device, threads: 2 }).catch(String));
      }
      return offered.map((device) => (typeof device === 'string' ? device : `${device.kind}: ${device.name}`));
    });
    expect(
      found.map((line) => line.split(':')[0]).filter((kind) => !kind?.includes('Error')),
      `${found}`,
    ).toEqual(devices);
    expect(found.at(-1)).toMatch('2 threads');
  });

  test('it trains on one thread in a page that is not isolated', async () => {
    await using host = await open(launch, {});
    const { name, status } = await host.run(async (eg, { experiment }) => {
      const { name } = await eg.init({ device: 'cpu' });
      return { name, status: (await experiment(eg, { epochs: 2 }).fitUntil()).status };
    });
    expect([name, status]).toEqual([expect.stringMatching('1 thread'), 'finished']);
  });

  describe.each(devices)('%s', (device) => {
    const run = useHost(() => open(launch), device);

    test('a run learns, and resumes from its checkpoint', async () => {
      const { straight, resumed, accuracy } = await run(async (eg, { experiment }) => {
        const whole = experiment(eg, { epochs: 12 });
        const { metrics } = await whole.fitUntil();
        const options = { epochs: 12, storage: await eg.io.openStorage('run') };
        await experiment(eg, options).fitUntil(20);
        const second = experiment(eg, options, 2);
        await second.fitUntil();
        return { straight: await whole.weights(), resumed: await second.weights(), accuracy: metrics.val_accuracy };
      });
      expect(accuracy).toBeGreaterThan(0.8);
      expect(resumed).toEqual(straight);
    });

    test('a read waits for the step that writes a buffer which an earlier step reads', async () => {
      const results = await run((eg, { readReusedTexture }) => readReusedTexture(eg));
      expect(results).toEqual(Array(8).fill([-1, -2, -3, -4]));
    });

    if (device === 'cpu') testNarrowElements(run);

    test.each(['float16', 'bfloat16'] as const)('a run learns in %s', async (precision) => {
      const accuracy = await run(
        async (eg, { experiment }, precision) =>
          (await experiment(eg, { epochs: 12, precision }).fitUntil()).metrics.val_accuracy,
        precision,
      );
      expect(accuracy).toBeGreaterThan(0.8);
    });

    test("a pretrained encoder gives the command's vector in float16, and a step of LoRA lowers its loss", async () => {
      const { vector, losses } = await run(async (eg, _, text) => {
        const folder = await eg.io.openFolder(new URL('/encoder/', location.href));
        const model = await eg.pretrained.load(folder, { dtype: 'float16' });
        const { inputIds } = (await eg.pretrained.tokenizer(folder)).encodeBatch([text]);
        const vector = [...(await eg.noGrad(() => model.embed(inputIds)).data())];
        const lora = new eg.nn.LoRA(model, { targetModules: ['layer.5.attention.self.value'] });
        const adam = new eg.optim.Adam(lora.parameters(), { lr: 0.01 });
        const lossOf = () => model.embed(inputIds).float().sum();
        const before = lossOf();
        before.backward();
        adam.step();
        return { vector, losses: [await before.item(), await lossOf().item()] };
      }, TEXT);
      expect(vector).toEqual(embedNatively().map((value) => expect.closeTo(value, 2.3)));
      expect(losses[1]).toBeLessThan(Number(losses[0]));
    });

    test.each(PARTS)('$name', async ({ load }) => {
      expect(await run((eg, { replay }, records) => replay(eg, records), load(device))).toEqual([]);
    });
  });
});
