// The programs that run what everygrad saves. `./dev test hub` names their environments.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { output } from '../../../bindings/js/test/support/scratch.js';
import { fromRoot } from '../../../examples/web/server.mjs';

/** Runs a script of this folder with transformers and PEFT, and returns the JSON that it prints. */
export const transformers = async (script: string, ...args: string[]) =>
  JSON.parse(
    await output(`${process.env.EVERYGRAD_TEST_TRANSFORMERS}/bin/python`, [
      fromRoot(`tests/integration/hub/${script}`),
      ...args,
    ]),
  );

export function llamaCpp(program: string, ...args: string[]) {
  const running = promisify(execFile)(`${process.env.EVERYGRAD_TEST_LLAMA_CPP}/bin/llama-${program}`, args, {
    maxBuffer: 2 ** 28,
  });
  running.child.stdin?.end();
  return running;
}

/** llama.cpp's perplexity on the first `windows` of a text. */
export async function perplexity(model: string, text: string, context: number, windows: number): Promise<number> {
  const { stdout, stderr } = await llamaCpp(
    'perplexity',
    '-m',
    model,
    '-f',
    text,
    '-c',
    `${context}`,
    '-b',
    `${context}`,
    '--chunks',
    `${windows}`,
  );
  return Number(/Final estimate: PPL = ([\d.]+)/.exec(stdout + stderr)?.[1]);
}
