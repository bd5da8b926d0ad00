// Starts the processes of a distributed run on loopback, and collects the JSON lines that they print.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fromRoot } from '../../examples/web/server.mjs';

/**
 * @typedef {object} Line A line of output. If it is JSON, it also has the parsed fields that are used here.
 * @property {number} at The arrival time, in seconds.
 * @property {string} text
 * @property {string} type
 * @property {string} status
 * @property {string} link
 * @property {string} dashboard
 * @property {string} name
 * @property {string} model
 * @property {number} rank
 * @property {number} round
 * @property {number} step
 * @property {number} samples
 * @property {number} bytes_sent
 * @property {number} bytes_received
 * @property {number} tasks
 * @property {number} departures
 * @property {Record<'loss' | 'seconds' | 'updates' | 'accuracy' | 'epsilon' | 'val_loss' | 'val_accuracy', number>} metrics
 */

export const binary = (/** @type {string} */ name) => fromRoot(`build/native/bin/${name}`);

export class Program {
  /** @type {Line[]} */
  lines = [];
  /** The process's standard error. */
  notes = '';
  #changes = new EventEmitter();
  #hasEnded = false;

  /**
   * @param {string} program
   * @param {string[]} args
   * @param {import('node:child_process').SpawnOptionsWithoutStdio} options
   */
  constructor(program, args, options) {
    this.process = spawn(program, args, options);
    this.process.stderr.on('data', (text) => {
      this.notes += text;
    });
    createInterface(this.process.stdout).on('line', (text) => {
      this.lines.push({ ...(text.startsWith('{') && JSON.parse(text)), text, at: performance.now() / 1000 });
      this.#changes.emit('change');
    });
    /** @type {Promise<number | null>} The exit status. */
    this.ended = once(this.process, 'close').then(([status]) => {
      this.#hasEnded = true;
      this.#changes.emit('change');
      return status;
    });
  }

  /** @param {string} type */
  all(type) {
    return this.lines.filter((line) => line.type === type);
  }

  /**
   * Waits for the `number`th line of a type, counting from 1. An empty `type` matches any line.
   * @param {string} type
   * @returns {Promise<Line>}
   */
  async line(type, number = 1) {
    for (;;) {
      const found = type ? this.all(type)[number - 1] : this.lines[number - 1];
      if (found) return found;
      if (this.#hasEnded) throw new Error(`${this.process.spawnargs.join(' ')} gave no "${type}": ${this.notes}`);
      await once(this.#changes, 'change');
    }
  }

  /** The most resident memory that the process has held so far, as Linux counts it. It is 0 once the process exits. */
  peakBytes() {
    if (this.process.exitCode !== null || this.process.signalCode) return 0;
    const status = readFileSync(`/proc/${this.process.pid}/status`, 'utf8');
    return 1024 * Number(status.match(/VmHWM:\s*(\d+)/)?.[1] ?? 0);
  }

  /** Waits for a new process to succeed. Returns how long it took, and the most resident memory that it held. */
  async measure() {
    const start = performance.now();
    let peakBytes = 0;
    for (; !this.#hasEnded; await sleep(20)) peakBytes = Math.max(peakBytes, this.peakBytes());
    if ((await this.ended) !== 0) throw new Error(`${this.process.spawnargs.join(' ')} failed: ${this.notes}`);
    return { seconds: (performance.now() - start) / 1000, peakBytes };
  }

  /** @param {NodeJS.Signals} signal */
  kill(signal = 'SIGKILL') {
    this.process.kill(signal);
    return this.ended;
  }
}

/** A temporary folder to run programs in. Disposing of it kills them. */
export class Stage {
  folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
  /** The cache of `serve` and `work`, for their certificates and bases. Models and data sets stay in the user's. */
  cache = join(this.folder, 'cache');
  /** @type {Program[]} */
  #programs = [];

  /** @type {(program: string, args: (string | number)[], env?: Record<string, string>) => Program} */
  start(program, args, env = {}) {
    const started = new Program(program, args.map(String), { cwd: this.folder, env: { ...process.env, ...env } });
    this.#programs.push(started);
    return started;
  }

  /** @param {(string | number)[]} args */
  everygrad(...args) {
    return this.start(binary('everygrad'), [...args, '--json']);
  }

  /** @param {(string | number)[]} args */
  #withOwnCache(...args) {
    const shared = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
    mkdirSync(join(this.cache, 'everygrad'), { recursive: true });
    for (const name of ['huggingface', 'everygrad/fashion-mnist']) {
      if (existsSync(join(shared, name)) && !existsSync(join(this.cache, name)))
        symlinkSync(join(shared, name), join(this.cache, name));
    }
    return this.start(binary('everygrad'), [...args, '--json'], { XDG_CACHE_HOME: this.cache });
  }

  /**
   * Starts a single-threaded coordinator, on any free port unless the flags specify one.
   * @param {(string | number)[]} flags
   */
  async serve(...flags) {
    const port = flags.includes('--port') ? [] : ['--port', 0];
    const server = this.#withOwnCache('serve', '--threads', 1, ...port, ...flags);
    const { link, dashboard } = await server.line('listening');
    return Object.assign(server, { link, dashboard });
  }

  /**
   * Starts a single-threaded worker.
   * @param {string} link
   * @param {(string | number)[]} flags
   */
  work(link, ...flags) {
    return this.#withOwnCache('work', link, '--device', 'cpu', '--threads', 1, ...flags);
  }

  async close() {
    // MPI's launcher stops its ranks on SIGTERM, but cannot on SIGKILL.
    const signalOf = (/** @type {Program} */ { process }) =>
      process.spawnfile.startsWith('mpi') ? 'SIGTERM' : 'SIGKILL';
    await Promise.all(this.#programs.map((program) => program.kill(signalOf(program))));
    rmSync(this.folder, { recursive: true });
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}
