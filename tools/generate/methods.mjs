// Writes Tensor's C++ methods: one for each function of ops.h whose first parameter is `input`.
import { parseHeader } from './parse.mjs';

const NOTICE = '// Generated from ops.h by `npm run generate`. Do not edit.\n// clang-format off\n';

/** @returns {Record<string, string>} The text of each file, by path. */
export function methodFiles() {
  const methods = parseHeader('ops')
    .functions.filter(({ parameters }) => parameters[0]?.name === 'input')
    .map((op) => ({ ...op, parameters: op.parameters.slice(1) }));

  // Operand holds a Tensor, so it is incomplete inside that class, where `{}` cannot make one.
  const declarations = methods.map(({ name, returns, parameters, doc }) => {
    const list = parameters.map(({ type, text }) => (type === 'Operand' ? text.replace('{}', 'no_operand()') : text));
    return `/// ${doc.replace(' Also in F.', '')}\n${returns} ${name}(${list.join(', ')}) const;\n`;
  });
  const definitions = methods.map(({ name, returns, parameters }) => {
    const list = parameters.map(({ text }) => text.replace(/ = .*/, '')).join(', ');
    const names = ['*this', ...parameters.map((parameter) => parameter.name)].join(', ');
    return `${returns} Tensor::${name}(${list}) const { return everygrad::${name}(${names}); }\n`;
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
