// Writes docs/api.md: every generated function and class, with its arguments and its comment.
import { baseOf, derivedClasses, dotted, functions, nativeFunctions, plainClasses } from './api.mjs';
import { inPlaceOps } from './ops.mjs';

/** @import { Overload, Slot } from './api.mjs' */
/** @import { Scope } from './parse.mjs' */

const INTRODUCTION = `# API reference

<!-- Generated from the public headers by \`npm run generate\`. Do not edit. -->

Names and arguments are PyTorch's, and [from-pytorch.md](from-pytorch.md) lists the differences.

| | C++ | TypeScript |
|---|---|---|
| \`F.max_pool2d(x, 2, stride=1)\` | \`eg::max_pool2d(x, 2, {.stride = 1})\` | \`eg.F.maxPool2d(x, 2, { stride: 1 })\` |
| \`None\` | \`{}\` | \`null\` |
| After \`|\` | Fields of one options struct | Further arguments |
| \`return_indices=True\`, \`as_tuple=True\` | A function whose name ends in \`_with_indices\`, \`_as_tuple\` | As written |
| \`*name\` | A list | A list, or separate arguments |
| async | Returns a \`Future\` | Returns a \`Promise\`, as every function of \`io\`, \`pretrained\` and \`tasks\` does |
| \`distributed.Worker(…)\`, \`distributed.Coordinator(…)\` | A constructor | \`await Worker.create(…)\`; \`done\`, \`hasWork\`, \`sleepSeconds\` and a worker's \`isOpen\` are properties |

A function outside \`F\` whose first argument is \`input\` is also a method of a tensor, except for \`zeros_like\` and the other \`_like\` functions.
"Also in place" means that there is a form whose name ends in \`_\`. What is not listed here is in [tensors.md](tensors.md) and [modules.md](modules.md).
`.replace('`|`', '`\\|`');

const escaped = (/** @type {string} */ text) => text.replaceAll('|', '\\|');

/** @param {Slot} slot */
function argument({ name, type, fallback, options, initial, variadic }) {
  if (type === 'std::true_type') return `${name}=True`;
  const value = options ? (initial ?? '{}') : fallback;
  const spelled = value
    ?.replace(/^IntList\((.*)\)$/, '$1')
    .replace(/^(\{\}|nullptr)$/, 'None')
    .replace(/^DType::(\w+)$/, '"$1"')
    .replace(/^(true|false)$/, (word) => (word === 'true' ? 'True' : 'False'))
    .replace(/^\{(.*)\}$/, '[$1]');
  return `${variadic ? '*' : ''}${name}${spelled ? `=${spelled}` : ''}`;
}

/** @type {(name: string, overload: Overload) => string} */
function row(name, { slots, doc, returns, parameters, owner }) {
  const list = slots.map((slot, i) => (slot.options && !slots[i - 1]?.options ? '| ' : '') + argument(slot));
  const notes = slots.filter((slot) => slot.doc).map((slot) => `\`${slot.name}\`: ${slot.doc}`);
  const struct = parameters.find(({ type }) => type.endsWith('Options'))?.type;
  if (struct && owner?.namespace === 'nn') notes.push(`In C++: \`${struct}\`.`);
  if (parameters.some((parameter) => parameter.name === 'path'))
    notes.push('For TypeScript, see [data.md](data.md#files-and-folders).');
  const signature = `${name}(${list.join(', ').replace(', |', ' |')})`;
  return `| ${returns.startsWith('Future') ? 'async ' : ''}\`${escaped(signature)}\` | ${escaped([doc, ...notes].join(' ').trim())} |\n`;
}

/**
 * A class, followed by all of its bases.
 * @param {Scope} type
 * @returns {Scope[]}
 */
function lineage(type) {
  const base = baseOf(type);
  return [type, ...(base ? lineage(base) : [])];
}

/** @returns {Record<string, string>} The text of each file, by path. */
export function referenceFiles() {
  /** @type {Map<string, Set<string>>} Overloads that differ only in their types have one row. */
  const sections = new Map();
  const add = (/** @type {string} */ heading, /** @type {string} */ text) =>
    sections.set(heading, (sections.get(heading) ?? new Set()).add(text));
  const generated = [...functions, ...nativeFunctions].filter(
    ([name, entry]) => entry.generated || /^(io\.export_onnx|nn\.utils\.\w+)$/.test(name),
  );

  for (const [name, { overloads }] of generated) {
    for (const overload of overloads) {
      const { owner, namespace, section, doc } = overload;
      if (
        inPlaceOps.some((op) => op.name === name) ||
        (name.includes('.') && doc.includes(`Also in ${name.split('.')[0]}.`))
      )
        continue;
      const heading = namespace.replaceAll('::', '.') || (name.startsWith('F.') ? `F: ${section}` : section);
      if (!owner) add(heading, row(name, overload));
      if (owner && plainClasses.includes(owner) && !/^(Optimizer|LRScheduler)$/.test(owner.name)) {
        add(heading, row(name, owner.name === overload.name ? { ...overload, doc: owner.doc } : overload));
      }
      if (!owner || owner.name !== overload.name || !derivedClasses.includes(owner)) continue;
      add(heading, row(name, { ...overload, doc: `${owner.doc} ${doc}`.trim() }));
      if (overload !== overloads.at(-1)) continue;
      for (const [, entry] of generated) {
        for (const method of entry.overloads) {
          const isMethod = method.owner && method.name !== method.owner.name && lineage(owner).includes(method.owner);
          if (isMethod && method.owner?.base) add(heading, row(`${dotted(owner)}.${method.name}`, method));
        }
      }
    }
  }
  const tables = [...sections].map(
    ([heading, rows]) => `\n## ${heading}\n\n| Call | Meaning |\n|---|---|\n${[...rows].join('')}`,
  );
  return { 'docs/api.md': INTRODUCTION + tables.join('') };
}
