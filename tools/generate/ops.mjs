// The functions of ops.h, and the in-place forms that its comments ask for.
import { parseHeader } from './parse.mjs';

/** @import { Callable } from './parse.mjs' */

const header = parseHeader('ops');

/** @type {Callable[]} Each has `input` as a tensor, and no `inplace` flag. */
export const inPlaceOps = header.functions
  .filter(({ doc }) => doc.includes('Also in place.'))
  .map((op) => ({
    ...op,
    name: `${op.name}_`,
    doc: `As \`${op.name}\`, but gives \`input\` the result.`,
    parameters: [
      { type: 'Tensor', name: 'input', doc: '', text: 'const Tensor& input' },
      ...op.parameters.slice(1).filter(({ name }) => name !== 'inplace'),
    ],
  }));

export const opsHeader = { ...header, functions: [...header.functions, ...inPlaceOps] };

/** Whether a function of ops.h is a method of a tensor too. As in PyTorch, `zeros_like` and its kin are not. */
export const isMethod = (/** @type {Callable} */ { name, parameters }) =>
  parameters[0]?.name === 'input' && !name.endsWith('_like');

/** A comment without the words that are meant for the generator. */
export const prose = (/** @type {string} */ doc) => doc.replace(/ Also in (F|place)\./g, '');
