// Whatever happens to its processes, a synchronous run ends as one process would.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { binary, type Program, Stage } from '../../bench/distributed/programs.mjs';
import { samplesOf } from '../../bindings/js/test/support/samples.js';
import { writeColours, writeSquares } from '../../bindings/js/test/support/scratch.js';
import { distance, statusOf, tensorsIn, writePoints } from './support.js';

/** Trains in one process, into alone.safetensors. With nothing held out, the last weights are those that are kept. */
async function alone(stage: Stage, steps: number, ...more: (string | number)[]): Promise<(string | number)[]> {
  const flags = [...writePoints(stage), '--steps', steps, '--validation-split', 0, ...more];
  await stage.everygrad('train', ...flags, '--device', 'cpu', '--out', 'alone.safetensors').line('result');
  return flags;
}

const SHARED_MEMORY = { MPIR_CVAR_CH4_NETMOD: 'ucx', UCX_TLS: 'self,sm' };

/** MPICH's launcher for one machine. Unlike its `mpirun` it opens no port, and the ranks speak through shared memory. */
const mpirun = (stage: Stage, ranks: number, ...args: (string | number)[]): Program =>
  stage.start('mpiexec.gforker', ['-n', ranks, binary('everygrad'), ...args, '--json'], SHARED_MEMORY);

test('three workers match one process, though one is killed while it holds a share', async () => {
  await using stage = new Stage();
  const server = await stage.serve(...(await alone(stage, 20)), '--min-workers', 3);
  const doomed = stage.work(server.link, '--name', 'doomed');
  await server.line('joined');
  doomed.process.kill('SIGSTOP');
  const others = [stage.work(server.link), stage.work(server.link)];
  await expect.poll(async () => (await statusOf(server.link)).workers[0]?.is_busy, { timeout: 20_000 }).toBe(true);
  await doomed.kill();
  expect(await server.line('result')).toMatchObject({ status: 'finished', step: 20 });
  expect(await server.line('left')).toMatchObject({ name: 'doomed', step: 0 });
  expect(await Promise.all(others.map((worker) => worker.ended))).toEqual([0, 0]);
  expect(distance(stage, 'alone.safetensors', 'model.safetensors')).toBeLessThan(1e-4);
});

test.for(['SIGKILL', 'SIGINT'] as const)('after %s and a restart, workers return by themselves', async (signal) => {
  await using stage = new Stage();
  // At the default rate, so many steps can grow a difference in rounding into one that is visible.
  const flags = [
    ...(await alone(stage, 1500, '--lr', 3e-4)),
    '--checkpoint-every',
    100,
    '--public-url',
    'http://localhost/',
  ];
  // A public URL makes it draw a token, which must outlast the restart. The port is that of a run that has ended.
  const probe = await stage.serve('--no-model', '--out', 'probe.safetensors');
  await probe.kill();
  const { port } = new URL(probe.link);
  const first = await stage.serve(...flags, '--port', port);
  expect(first.link).toMatch(/#token=[0-9a-f]{32}$/);
  const workers = [1, 2].map(() => stage.work(first.link.replace('localhost', `127.0.0.1:${port}`)));
  await first.line('round', 250);
  expect(await first.kill(signal)).toBe(signal === 'SIGINT' ? 130 : null);

  expect(await stage.everygrad('serve', ...flags, '--port', port).ended).toBe(1);
  const second = await stage.serve(...flags, '--port', port, '--resume');
  const lost = first.all('round').length + 1 - (await second.line('round')).step;
  expect(lost).toBeLessThanOrEqual(signal === 'SIGINT' ? 0 : 100);
  expect(await second.line('result')).toMatchObject({ status: 'finished', step: 1500 });
  expect(await Promise.race(workers.map((worker) => worker.ended))).toBe(0);
  expect(distance(stage, 'alone.safetensors', 'model.safetensors')).toBeLessThan(1e-3);
  expect(await second.ended).toBe(0);
  expect(existsSync(join(stage.folder, 'model.safetensors.checkpoints'))).toBe(false);
});

test('two MPI ranks match one process, and only the first speaks', async () => {
  await using stage = new Stage();
  const ranks = mpirun(stage, 2, 'train', ...(await alone(stage, 20)), '--device', 'cpu');
  expect(await ranks.ended, ranks.notes).toBe(0);
  expect([ranks.all('step').length, ranks.all('result').length]).toEqual([20, 1]);
  expect(distance(stage, 'alone.safetensors', 'model.safetensors')).toBeLessThan(1e-4);
});

test('MPI ranks add up their metrics, stop together, and resume', async () => {
  await using stage = new Stage();
  // The last batch of an epoch is too small to split.
  const flags = [...writePoints(stage), '--epochs', 150, '--batch-size', 53, '--accumulate', 2, '--device', 'cpu'];
  const single = stage.everygrad('train', ...flags, '--out', 'alone.safetensors');
  await single.line('result');
  const first = mpirun(stage, 2, 'train', ...flags);
  const { metrics } = await first.line('evaluation', 2);
  first.process.kill('SIGINT');
  expect(await first.line('result')).toMatchObject({ status: 'cancelled' });
  for (const [name, value] of Object.entries((await single.line('evaluation', 2)).metrics)) {
    expect(metrics).toHaveProperty(name, expect.closeTo(value, 4));
  }
  await first.ended;
  const second = mpirun(stage, 2, 'train', ...flags, '--resume');
  expect((await second.line('step')).step).toBe((await first.line('result')).step + 1);
  expect(await second.ended, second.notes).toBe(0);
  expect(distance(stage, 'alone.safetensors', 'model.safetensors')).toBeLessThan(1e-2);
});

test('MPI ranks keep the counters of batch norms whole, and a failure of one ends all', async () => {
  await using stage = new Stage();
  const flags = ['--images', writeSquares(join(stage.folder, 'squares'), 40, 10), '--architecture', 'resnet18'];
  const ranks = mpirun(stage, 2, 'train', ...flags, '--steps', 3, '--batch-size', 10, '--device', 'cpu');
  expect(await ranks.ended, ranks.notes).toBe(0);
  const saved = tensorsIn(readFileSync(join(stage.folder, 'model.safetensors')));
  expect(saved['bn1.num_batches_tracked']).toEqual([3]);
  expect(saved['bn1.running_mean']).not.toContain(0);

  const failing = mpirun(stage, 2, 'train', ...flags, '--device', 'cpu', '--out', 'absent/model.safetensors');
  expect(await failing.ended).not.toBe(0);
  expect(failing.notes).toContain('cannot write absent/model.safetensors');
});

test('two coordinators under MPI, each with its own workers, are one run', async () => {
  await using stage = new Stage();
  const ranks = mpirun(stage, 2, 'serve', ...(await alone(stage, 20)), '--port', 0, '--min-workers', 3);
  const [a, b] = [await ranks.line('listening', 1), await ranks.line('listening', 2)];
  const workers = [a, b, b].map(({ link }) => stage.work(link));
  expect(await ranks.ended, ranks.notes).toBe(0);
  for (const worker of workers) expect((await worker.line('result')).samples).toBeGreaterThan(0);
  expect(distance(stage, 'alone.safetensors', 'model.safetensors')).toBeLessThan(1e-4);
});

test("the docs' lines for MPI work", async () => {
  const lines = [...[...samplesOf('sh').values()].join('').matchAll(/^mpirun -n (\d+) everygrad (.*?) +#/gm)];
  expect(lines).toHaveLength(2);
  for (const [line, count = '', words = ''] of lines) {
    await using stage = new Stage();
    await writeColours(join(stage.folder, 'pets'), 20);
    const args = words.replace('0.0.0.0', '127.0.0.1 --port 0').split(' ');
    const ranks = mpirun(stage, Number(count), ...args, '--steps', 2);
    for (let rank = 1; args[0] === 'serve' && rank <= Number(count); rank++) {
      stage.work((await ranks.line('listening', rank)).link);
    }
    expect(await ranks.line('result'), line).toMatchObject({ status: 'finished' });
    expect(await ranks.ended, ranks.notes).toBe(0);
  }
});

test.for(['PMI_SIZE', 'OMPI_COMM_WORLD_SIZE', 'MV2_COMM_WORLD_SIZE', 'SLURM_STEP_NUM_TASKS'])(
  'a process that MPI finds alone is refused where its launcher has set %s',
  async (variable) => {
    await using stage = new Stage();
    const args = ['train', ...writePoints(stage), '--steps', 2, '--device', 'cpu'];
    const stray = stage.start(binary('everygrad'), args, { ...SHARED_MEMORY, [variable]: '2' });
    expect([await stray.ended, stray.notes]).toEqual([1, expect.stringContaining(`${variable} to 2, but MPI finds`)]);
    expect(existsSync(join(stage.folder, 'model.safetensors'))).toBe(false);
    // A batch script has SLURM_NTASKS too, though it runs once.
    expect(await stage.start(binary('everygrad'), args, { [variable]: '1', SLURM_NTASKS: '2' }).ended).toBe(0);
  },
);
