// Bytes, accuracy and memory, at full size.
import { expect, test } from 'vitest';
import { swarm, trainFashion, WAYS } from '../../bench/distributed/runs.mjs';
import { tensorsIn } from './support.js';

test('int8 and local steps send far less than float32, and are nearly as accurate', {
  timeout: 1_200_000,
}, async () => {
  const plain = await trainFashion(WAYS.float32);
  const int8 = await trainFashion(WAYS.int8);
  const local = await trainFashion(WAYS['local steps']);
  expect(plain.bytes / int8.bytes).toBeGreaterThanOrEqual(3.8);
  expect(plain.accuracy - int8.accuracy).toBeLessThanOrEqual(0.005);
  expect(plain.bytes / local.bytes).toBeGreaterThanOrEqual(50);
  expect(plain.accuracy - local.accuracy).toBeLessThanOrEqual(0.01);
});

test('1,000 workers with 20% churn complete rounds, in far less memory than a model for each', async () => {
  const [workers, parameters] = [1000, 500_000];
  const { rounds, tasks, departures, peakBytes, model } = await swarm({ workers, parameters, rounds: 4 });
  expect(rounds).toHaveLength(4);
  expect(departures / tasks).toBeCloseTo(0.2, 1);
  // Every update that was sent whole is counted, and no part of any other.
  expect(rounds.reduce((sum, { updates }) => sum + updates, 0)).toBe(tasks - departures);
  for (const { updates } of rounds) expect(updates).toBeGreaterThan(700);
  const { weight = [] } = tensorsIn(model);
  expect(weight.map((value) => Math.abs(value + 4 / 1024)).reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-8);
  expect(peakBytes).toBeLessThan((workers * parameters * 4) / 10);
});
