// Each C++ type in Kotlin: what it is called, and how a value of it goes to and comes from the C ABI.
import { holdsFunctions, qualified, resolve, types } from './api.mjs';
import { plain, split } from './parse.mjs';

/** @import { Scope } from './parse.mjs' */
/**
 * @typedef {object} Form
 * @property {string} given The Kotlin type of a parameter.
 * @property {string} taken The Kotlin type of a result.
 * @property {(value: string) => string} read Writes the code that converts a result of `callNative`.
 * @property {(value: string) => string} [write] Writes the code that converts an argument, if it needs any.
 */

const ALIASES = new Map([
  ['OptionalTensor', 'std::optional<Tensor>'],
  ['TensorList', 'std::vector<Tensor>'],
  ['Shape', 'std::vector<int64_t>'],
  ['data::Batch', 'std::vector<Tensor>'],
  ['StateDict', 'std::map<Tensor>'],
  ['Numbers', 'std::map<double>'],
  ['io::Metadata', 'std::map<std::string>'],
  ['io::Files', 'std::map<io::Bytes>'],
  ['train::Model', 'nn::Module'],
  ['train::StepFunction', 'std::function<train::StepOutput(data::Batch)>'],
  ['data::Collate', 'std::function<data::Batch(std::vector<data::Batch>)>'],
  ['data::Transform', 'std::function<data::Batch(data::Batch)>'],
  ['io::OnnxFunction', 'data::Transform'],
  ['CheckpointFunction', 'data::Transform'],
  ['distributed::TaskFunction', 'std::function<distributed::Payload(std::string, distributed::Payload)>'],
  ['distributed::OptimizerFactory', 'std::function<optim::Optimizer(data::Batch)>'],
]);

/** @type {(taken: string, given?: string) => Form} */
const cast = (taken, given = taken) => ({ given, taken, read: (value) => `${value} as ${taken}` });
/** @type {(given: string) => Form} */
const integers = (given) => ({ given, taken: 'List<Int>', read: (value) => `${value}.asList { it.asInt() }` });

/** @type {Map<string, Form>} */
const FORMS = new Map([
  ['void', { given: 'Unit', taken: 'Unit', read: (value) => `${value}.let {}` }],
  ['bool', cast('Boolean')],
  ['int64_t', { given: 'Int', taken: 'Int', read: (value) => `${value}.asInt()` }],
  ['uint64_t', cast('Long')],
  ['double', cast('Double', 'Number')],
  ['std::string', cast('String')],
  ['std::string_view', cast('String')],
  ['io::Bytes', cast('ByteArray')],
  ['std::span<const std::byte>', cast('ByteArray')],
  ['Tensor', cast('Tensor')],
  ['Device', cast('Device')],
  ['DType', cast('DType')],
  ['Scalar', cast('Scalar')],
  ['Operand', cast('Operand')],
  ['Index', cast('Index?')],
  ['IntList', integers('Ints')],
  ['Padding', integers('Padding')],
  ['OutputSize', integers('Ints')],
  ['io::JsonObject', cast('Map<String, Any?>')],
  ['io::ChatMessage', cast('Map<String, Any?>')],
  ['optim::ParamGroup', cast('everygrad.optim.ParamGroup')],
  ['std::vector<double>', { ...cast('List<Double>', 'Reals'), read: (value) => `${value}.asList { it as Double }` }],
  // The JVM erases type arguments, so an overload on a List of these would clash with one on a List of tensors.
  ['std::vector<optim::ParamGroup>', cast('Collection<everygrad.optim.ParamGroup>')],
]);

/** @param {string} namespace */
export const packageOf = (namespace) =>
  ['everygrad', ...namespace.split(/::|\./).filter(Boolean)].join('.').replaceAll('_', '');

/** @param {Scope} type */
export const classOf = (type) =>
  `${packageOf(type.namespace)}.${/^nn::(Hookable)?Layer$/.test(qualified(type)) ? 'BuiltInLayer' : type.name}`;

/** @type {Set<Scope>} The structs that `formOf` has met. Each needs a data class. */
export const records = new Set();

/** @type {(result: string, parameters: string[]) => Form} */
function functionForm(result, parameters) {
  const forms = parameters.map((type) => formOf(type));
  const values = forms.map((form, i) => form.read(`a[${i}]`)).join(', ');
  return {
    ...cast(`(${forms.map((form) => form.taken).join(', ')}) -> ${formOf(result).given}`),
    write: (value) => `Callback { ${values ? 'a -> ' : ''}${value}(${values}) }`,
  };
}

/** @param {Form} form */
export function nullable({ given, taken, read, write }) {
  const mark = (/** @type {string} */ name) =>
    name.startsWith('(') ? `(${name})?` : name.endsWith('?') ? name : `${name}?`;
  return /** @type {Form} */ ({
    given: mark(given),
    taken: mark(taken),
    read: (value) => `${value}?.let { ${read('it')} }`,
    write: write && ((value) => `${value}?.let { f -> ${write('f')} }`),
  });
}

/**
 * @param {string} written A type, with its names resolved.
 * @param {string} [name] The name of the parameter or field. Seeds and large counts are a Long, other integers an Int.
 * @returns {Form}
 */
export function formOf(written, name = '') {
  const type = written.replace(/\*$/, '');
  if (type === 'int64_t' && /seed|bytes|samples/.test(name)) return cast('Long');
  const known = FORMS.get(type);
  if (known) return known;
  if (ALIASES.has(type)) return formOf(`${ALIASES.get(type)}`);
  const [, template, inner = ''] = type.match(/^([\w:]+)<(.*)>$/) ?? [];
  if (template === 'Future' || template === 'std::shared_ptr') return formOf(inner || 'void');
  if (template === 'std::optional') return nullable(formOf(inner, name));
  if (template === 'std::function') {
    const [, result = '', list = ''] = inner.match(/^([^(]*)\((.*)\)$/) ?? [];
    return functionForm(result, split(list, ',').map(plain));
  }
  if (template) {
    const { given, taken, read, write } = formOf(split(inner, ',')[0] ?? '');
    const [head, convert] = template === 'std::map' ? ['Map<String, ', 'asMap'] : ['List<', 'asList'];
    return {
      given: `${head}${given}>`,
      taken: `${head}${taken}>`,
      read: (value) => `${value}.${convert} { ${read('it')} }`,
      write: write && ((value) => `${value}.map { g -> ${write('g')} }`),
    };
  }
  const found = types.get(type);
  if (!found) throw new Error(`${type} has no Kotlin type: add it to FORMS in tools/generate/kotlin_types.mjs`);
  const own = classOf(found);
  if (found.base || found.fields.length === 0 || holdsFunctions(found)) {
    return { ...cast(own), read: (value) => `${own}(${value} as Handle)` };
  }
  records.add(found);
  return { ...cast(own), read: (value) => `${own}.from(${value} as Map<*, *>)` };
}

/** @type {(owner: Scope, field: import('./parse.mjs').Variable) => Form} */
export const formOfField = (owner, { type, name }) => formOf(resolve(type, owner.namespace), name);
