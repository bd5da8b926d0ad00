// The op table, the random graphs, the four models and a training run, on each backend that Firefox and WebKit offer.
import { describe, expect, test } from 'vitest';
import { useHost } from '../../../bindings/js/test/support/hosts.js';
import { PARTS } from '../../../bindings/js/test/support/suite.mjs';
import { firefox, open, webkit } from './hosts.js';

const BROWSERS = [
  { name: 'Firefox', launch: firefox, devices: ['webgpu', 'webgl', 'cpu'] },
  { name: 'WebKit', launch: webkit, devices: ['webgl', 'cpu'] },
] as const;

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

    test.each(PARTS)('$name', async ({ load }) => {
      expect(await run((eg, { replay }, records) => replay(eg, records), load(device))).toEqual([]);
    });
  });
});
