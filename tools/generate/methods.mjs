// Writes the C++ that follows from ops.h: the in-place forms, and a method for each function that begins with `input`.
import { inPlaceOps, isMethod, opsHeader, prose } from './ops.mjs';

/** @import { Variable } from './parse.mjs' */

const NOTICE = '// Generated from ops.h by `npm run generate`. Do not edit.\n// clang-format off\n';

/** @param {Variable[]} parameters */
const withoutDefaults = (parameters) => parameters.map(({ text }) => text.replace(/ = .*/, '')).join(', ');
/** @param {Variable[]} parameters */
const namesOf = (parameters) => parameters.map(({ name }) => name);

/** @returns {Record<string, string>} The text of each file, by path. */
export function inPlaceFiles() {
  const declarations = inPlaceOps.map(({ name, parameters, doc }) => {
    return `/// ${doc}\nTensor ${name}(${parameters.map(({ text }) => text).join(', ')});\n`;
  });
  const definitions = inPlaceOps.map(({ name, parameters }) => {
    const result = `${name.slice(0, -1)}(${namesOf(parameters).join(', ')})`;
    return `Tensor ${name}(${withoutDefaults(parameters)}) { const Call call("${name}"); return ops::write(input, ${result}); }\n`;
  });
  return {
    'include/everygrad/generated/in_place.inc': `${NOTICE}${declarations.join('')}`,
    'src/ops/generated/in_place.cpp': `${NOTICE}#include "ops/common.h"

namespace everygrad {

${definitions.join('')}
}  // namespace everygrad
`,
  };
}

/** @returns {Record<string, string>} The text of each file, by path. */
export function methodFiles() {
  const methods = opsHeader.functions.filter(isMethod).map((op) => ({ ...op, parameters: op.parameters.slice(1) }));

  // Operand holds a Tensor, so it is an incomplete type inside Tensor, and `{}` cannot be its default there.
  const declarations = methods.map(({ name, returns, parameters, doc }) => {
    const list = parameters.map(({ type, text }) => (type === 'Operand' ? text.replace('{}', 'no_operand()') : text));
    return `/// ${prose(doc)}\n${returns} ${name}(${list.join(', ')}) const;\n`;
  });
  const definitions = methods.map(({ name, returns, parameters }) => {
    const names = ['*this', ...namesOf(parameters)].join(', ');
    return `${returns} Tensor::${name}(${withoutDefaults(parameters)}) const { return everygrad::${name}(${names}); }\n`;
  });

  return {
    'include/everygrad/generated/methods.inc': `${NOTICE}${declarations.join('')}
private:
static const Operand& no_operand();

public:
`,
    'src/ops/generated/methods.cpp': `${NOTICE}#include "everygrad/ops.h"

namespace everygrad {

const Operand& Tensor::no_operand() {
  static const Operand none;
  return none;
}

${definitions.join('')}
}  // namespace everygrad
`,
  };
}
