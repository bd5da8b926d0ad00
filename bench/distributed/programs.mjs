// Starts the programs of a distributed run on loopback, and listens to their lines of JSON.
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fromRoot } from '../../examples/web/server.mjs';

/**
 * @typedef {object} Line A line of JSON, with the fields that are of use here; or else its `text`.
 * @property {number} at When it came, in seconds.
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
 * @property {Record<'loss' | 'seconds' | 'updates' | 'val_loss' | 'val_accuracy', number>} metrics
 */

export const binary = (/** @type {string} */ name) => fromRoot(`build/native/bin/${name}`);

export class Program {
  /** @type {Line[]} */
  lines = [];
  /** Its standard error. */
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
    /** @type {Promise<number | null>} Its exit status. */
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
   * Waits for the line of a type with that number, from 1.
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

  /** @param {NodeJS.Signals} signal */
  kill(signal = 'SIGKILL') {
    this.process.kill(signal);
    return this.ended;
  }
}

/** A folder to run programs in. Disposing of it ends them. */
export class Stage {
  folder = mkdtempSync(join(tmpdir(), 'everygrad-'));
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

  /**
   * A coordinator of one thread, on any free port unless the flags name one.
   * @param {(string | number)[]} flags
   */
  async serve(...flags) {
    const server = this.everygrad(
      'serve',
      '--threads',
      1,
      ...(flags.includes('--port') ? [] : ['--port', 0]),
      ...flags,
    );
    const { link, dashboard } = await server.line('listening');
    return Object.assign(server, { link, dashboard });
  }

  /**
   * A worker of one thread.
   * @param {string} link
   * @param {(string | number)[]} flags
   */
  work(link, ...flags) {
    return this.everygrad('work', link, '--device', 'cpu', '--threads', 1, ...flags);
  }

  async close() {
    // MPI's launcher ends its ranks only if it is asked to.
    const signalOf = (/** @type {Program} */ { process }) =>
      process.spawnfile.startsWith('mpi') ? 'SIGTERM' : 'SIGKILL';
    await Promise.all(this.#programs.map((program) => program.kill(signalOf(program))));
    rmSync(this.folder, { recursive: true });
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}
