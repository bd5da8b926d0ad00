// The functions of ops.h, and the in-place forms that its comments ask for.
import { parsedHeaders } from './parse.mjs';

/** @import { Callable, Scope } from './parse.mjs' */

const header = /** @type {Scope} */ (parsedHeaders.find(({ name }) => name === 'ops'));

/** @type {Callable[]} The in-place forms. Each takes a tensor `input` first, and has no `inplace` flag. */
export const inPlaceOps = header.functions
  .filter(({ doc }) => doc.includes('Also in place.'))
  .map((op) => ({
    ...op,
    name: `${op.name}_`,
    doc: `In-place version of \`${op.name}\`.`,
    parameters: [
      { type: 'Tensor', name: 'input', doc: '', text: 'const Tensor& input' },
      ...op.parameters.slice(1).filter(({ name }) => name !== 'inplace'),
    ],
  }));

export const opsHeader = { ...header, functions: [...header.functions, ...inPlaceOps] };

/** Whether a function of ops.h is also a method of Tensor. As in PyTorch, the `*_like` functions are not. */
export const isMethod = (/** @type {Callable} */ { name, parameters }) =>
  parameters[0]?.name === 'input' && !name.endsWith('_like');

/** A comment without its instructions to the generator. */
export const prose = (/** @type {string} */ doc) => doc.replace(/ Also in (F|special|place)\./g, '');
