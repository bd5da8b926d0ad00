// Times everygrad and its peers (the other libraries), one process at a time, and prints everygrad's speedup over each.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { fromRoot } from '../examples/web/server.mjs';
import { chart } from './chart.mjs';

/** @import { Job, Timing } from './js/timing.mjs' */
/** @import { Workload } from './js/models.mjs' */
/** @typedef {Partial<Timing> & { error?: string }} Outcome */

const USAGE = `usage: ./dev bench [FLAGS]
  --hosts LIST     where everygrad runs: native, chromium, node; by default native,chromium
  --peers LIST     pytorch, pytorch-bf16, tfjs, jaxjs; by default all, but pytorch-bf16 only with --precision.
                   The others compute in float32. PYTHON names an interpreter that has torch
  --device NAME    cpu, webgpu or, in Chromium, webgl. For the last two PyTorch uses CUDA. By default cpu
  --only REGEX     some of matmul, mlp, cnn, resnet18, gpt, gru, llama
  --sizes NAME     cpu or gpu, from bench/workloads.json; by default those of the device
  --set NAME=N     changes one of those sizes, as in batch=37
  --precision NAME float16 or bfloat16, for everygrad's mixed precision; by default it computes in float32
  --bits N         8 or 4, to which everygrad quantizes the frozen weights of llama
  --threads N      for every library; by default one for each core
  --no-isolation   serves the page without COOP and COEP, so that it has no threads
  --seconds X      how long to time each; by default 2
  --rounds N       repeats everything in turn, and takes the median; by default 1
  --profile LINES  prints everygrad's slowest kernels over ten steps
  --chart FILE     draws the result, as SVG`;
const PEER_LIMIT_S = 90;

/** @type {(message: string) => never} */
const refuse = (message) => {
  console.error(`bench: ${message}\n${USAGE}`);
  process.exit(2);
};

function parse() {
  const text = (/** @type {string} */ fallback) => /** @type {const} */ ({ type: 'string', default: fallback });
  const lists = { hosts: text('native,chromium'), device: text('cpu'), precision: text(''), bits: text('') };
  const numbers = { threads: text('0'), seconds: text('2'), rounds: text('1'), profile: text('0') };
  try {
    return parseArgs({
      options: {
        ...lists,
        ...numbers,
        peers: { type: 'string' },
        only: text(''),
        sizes: text(''),
        chart: text(''),
        set: { type: 'string', multiple: true, default: [] },
        'no-isolation': { type: 'boolean' },
        help: { type: 'boolean' },
      },
    }).values;
  } catch (error) {
    return refuse(/** @type {Error} */ (error).message);
  }
}

const flags = parse();
if (flags.help) {
  console.log(USAGE);
  process.exit(0);
}
/** @type {(flag: string, list: string, known: string[]) => string[]} */
const among = (flag, list, known) =>
  list
    .split(',')
    .filter((name) => name && (known.includes(name) || refuse(`--${flag} takes ${known.join(', ')}, not ${name}`)));
/** @type {(flag: 'threads' | 'seconds' | 'rounds' | 'profile', least: number) => number} */
const number = (flag, least) =>
  Number(flags[flag]) >= least ? Number(flags[flag]) : refuse(`--${flag} takes a number from ${least}`);

const hosts = among('hosts', flags.hosts, ['native', 'chromium', 'node']);
const [precision] = /** @type {Job['precision'][]} */ (among('precision', flags.precision, ['float16', 'bfloat16']));
const [bits] = /** @type {Job['bits'][]} */ (among('bits', flags.bits, ['8', '4']).map(Number));
const usualPeers = precision ? 'pytorch,pytorch-bf16,tfjs,jaxjs' : 'pytorch,tfjs,jaxjs';
const peers = among('peers', flags.peers ?? usualPeers, ['pytorch', 'pytorch-bf16', 'tfjs', 'jaxjs']);
const isPytorch = (/** @type {string} */ library) => library.startsWith('pytorch');
const [device = 'cpu'] = /** @type {Job['device'][]} */ (among('device', flags.device, ['cpu', 'webgpu', 'webgl']));
if (device === 'webgl' && hosts.some((host) => host !== 'chromium')) refuse('--device webgl needs --hosts chromium');
const [sizes = device === 'cpu' ? 'cpu' : 'gpu'] = among('sizes', flags.sizes, ['cpu', 'gpu']);
const settings = {
  device,
  precision,
  bits,
  threads: number('threads', 0),
  seconds: number('seconds', 0.01),
  profile: number('profile', 0),
};

/** @type {Workload[]} */
const all = JSON.parse(readFileSync(fromRoot('bench/workloads.json'), 'utf8'))[sizes];
for (const change of flags.set) {
  const [, name = '', value] = change.match(/^([a-z_]+)=([1-9]\d{0,8})$/) ?? [];
  const changed = all.filter((workload) => name !== 'name' && Object.hasOwn(workload, name));
  if (changed.length === 0) refuse(`--set needs a size from workloads.json and a positive number, not ${change}`);
  for (const workload of changed) Object.assign(workload, { [name]: Number(value) });
}
const workloads = all.filter(({ name }) => name.match(flags.only));
if (workloads.length === 0) refuse(`no workload matches ${flags.only}`);

/** @type {(command: string, args: string[], limit?: number) => Outcome} */
function lastLineOf(command, args, limit) {
  const { stdout, stderr, error } = spawnSync(command, args, { encoding: 'utf8', timeout: limit && 1000 * limit });
  if (error)
    return { error: 'code' in error && error.code === 'ETIMEDOUT' ? `no result in ${limit} s` : error.message };
  try {
    return JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  } catch {
    return { error: stderr.trim().split('\n').at(-1) || 'it crashed' };
  }
}

/** @type {(library: string, host: string, job: Job) => Outcome} */
function time(library, host, job) {
  if (isPytorch(library)) {
    const request = JSON.stringify({ ...job, precision: library === 'pytorch' ? 'float32' : 'bfloat16' });
    return lastLineOf(process.env.PYTHON ?? 'python3', [fromRoot('bench/pytorch.py'), request]);
  }
  if (host !== 'native') {
    const request = JSON.stringify({ library, host, isolated: !flags['no-isolation'], job });
    const limit = library === 'everygrad' ? undefined : PEER_LIMIT_S;
    return lastLineOf(process.execPath, [fromRoot('bench/js/host.mjs'), request], limit);
  }
  const options = Object.entries({ ...settings, sizes, only: `^${job.workload.name}$` });
  const args = [...options.flatMap(([flag, value]) => (value ? [`--${flag}=${value}`] : [])), '--json'];
  return lastLineOf(fromRoot('build/native/bin/everygrad-bench'), [...args, ...flags.set.map((set) => `--set=${set}`)]);
}

const entrants = [
  ...peers.filter(isPytorch).map((library) => ({ library, host: 'native' })),
  ...hosts.flatMap((host) => {
    const libraries = [...peers.filter((peer) => !isPytorch(peer) && host !== 'native'), 'everygrad'];
    return libraries.map((library) => ({ library, host }));
  }),
];

/** Returns each entrant's median round. An entrant that fails is not retried. */
function race(/** @type {Workload} */ workload) {
  const rounds = entrants.map(() => /** @type {Outcome[]} */ ([]));
  for (let round = 0; round < number('rounds', 1); round++) {
    for (const [i, { library, host }] of entrants.entries()) {
      if (!rounds[i]?.[0]?.error) rounds[i]?.push(time(library, host, { workload, ...settings }));
    }
  }
  return entrants.map((entrant, i) => {
    const sorted = rounds[i]?.sort((a, b) => (a.ms ?? 0) - (b.ms ?? 0)) ?? [];
    return { workload: workload.name, ...entrant, ...sorted[sorted.length >> 1] };
  });
}

const cell = (/** @type {number | undefined} */ value, decimals = 0) => (value?.toFixed(decimals) ?? '').padStart(10);
console.log(`${''.padEnd(25)} ms a step     first   peak MB  everygrad's speed, in times each peer's`);
const results = workloads.flatMap((workload) => {
  const rows = race(workload);
  console.log(workload.name);
  for (const { library, host, ms, first_ms, peak_bytes, error, profile } of rows) {
    const rivals = rows.filter((row) => row.library !== library && (row.host === host || isPytorch(row.library)));
    const ratios = rivals.flatMap((row) => (ms && row.ms ? [`${(row.ms / ms).toFixed(2)}x ${row.library}`] : []));
    const figures = error ?? `${cell(ms, 2)}${cell(first_ms)}${cell(peak_bytes && peak_bytes / 1e6)}`;
    console.log(
      `  ${library.padEnd(13)}${host.padEnd(10)}${figures}  ${library === 'everygrad' ? ratios.join(', ') : ''}`,
    );
    if (profile) console.log(profile);
    if (error && library === 'everygrad') process.exitCode = 1;
  }
  return rows;
});
for (const name of new Set(
  results.flatMap((row) => (row.device ? [`${row.library}, ${row.host}: ${row.device}`] : [])),
)) {
  console.log(name);
}
if (flags.chart) writeFileSync(flags.chart, chart(results));
