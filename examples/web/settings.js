// The form in which a user corrects what was guessed, and chooses a pretrained model. Its controls are kept from run to
// run, and only hidden when they do not apply, so that the focus stays where it is.
import { element, make, select } from './dom.js';
import { BASES } from './models.js';

/** @import { DataKind } from './models.js' */
/** @import { Source } from './sources.js' */

const KINDS = [
  ['number', 'Number'],
  ['category', 'Category'],
  ['text', 'Text'],
  ['date', 'Date'],
  ['day-first', 'Date, day first'],
  ['month-first', 'Date, month first'],
  ['year-first', 'Date, year first'],
  ['ignore', 'Leave out'],
];
const MOST_COLUMNS_SHOWN = 200;

/** @type {(id: string, isShown: boolean) => void} */
function reveal(id, isShown) {
  element(`${id}-label`).hidden = !isShown;
}

/** @type {(control: HTMLSelectElement, options: string[][], value?: string) => void} */
function fill(control, options, value = '') {
  control.replaceChildren(...options.map(([own, label]) => new Option(label, own, false, own === value)));
}

/** @type {(control: HTMLSelectElement, guess?: string) => void} */
function showGuess(control, guess) {
  control.options[0]?.replaceChildren(guess ? `Guessed: ${guess}` : 'Automatic');
}

const kindControls = () => [...element('kinds').querySelectorAll('select')];

/** Shows the settings that apply to a kind of data, or none. @type {(source: Source, kind?: DataKind) => void} */
export function drawSettings(source, kind) {
  const isOneFile = source.files?.size === 1;
  element('settings').hidden = !kind || Boolean(source.example && kind !== 'table');
  reveal('encoding', isOneFile && Boolean(kind));
  reveal('kind', isOneFile);
  for (const id of ['task', 'header', 'decimal', 'split']) reveal(id, kind === 'table');
  reveal('tuning', kind !== 'chat' && kind !== 'text');
  if (kind !== 'table') drawColumns(source, [], '');
  const bases = BASES[kind ?? 'text'].map(({ id, label, megabytes }) => [id, `${label}: ${megabytes} MB`]);
  fill(select('base'), [...(kind === 'chat' ? [] : [['', 'Nothing: no download']]), ...bases], source.base);
  element('tuning-lora').hidden = kind !== 'table';
  const { encoding, task, decimal, tuning } = source;
  const header = source.header === false ? 'no' : '';
  for (const [id, value] of Object.entries({ encoding, kind, task, decimal, tuning, header }))
    select(id).value = value ?? '';
}

/** @type {(source: Source, columns: string[], target: string) => void} */
export function drawColumns({ kinds = {}, splitBy }, columns, target) {
  const named = columns.map((name) => [name, name]);
  reveal('target', columns.length > 0);
  fill(select('target'), named, target);
  fill(select('split'), [['', 'At random'], ...named.filter(([name]) => name !== target)], splitBy);
  const shown = columns.filter((name) => name !== target).slice(0, MOST_COLUMNS_SHOWN);
  const earlier = new Map(kindControls().map((control) => [control.name, control]));
  if (shown.join('\n') !== [...earlier.keys()].join('\n')) {
    const labelled = (/** @type {string} */ name) =>
      make('label', [name, Object.assign(make('select', [], 'button'), { name })]);
    element('kinds').replaceChildren(...shown.map(labelled));
  }
  for (const control of kindControls()) fill(control, [['', 'Automatic'], ...KINDS], kinds[control.name]);
  element('columns').hidden = shown.length === 0;
}

/** @param {{ kinds: Record<string, string>, task: string, decimal: string }} guesses */
export function drawGuesses({ kinds, task, decimal }) {
  const guessed = new Map(Object.entries(kinds));
  for (const control of kindControls())
    showGuess(control, control.value ? '' : (guessed.get(control.name) ?? 'left out'));
  showGuess(select('task'), select('task').value ? '' : task);
  showGuess(select('decimal'), select('decimal').value ? '' : { '.': 'point', ',': 'comma' }[decimal]);
}

/** Returns the source with what the form says. @type {(source: Source, kind?: DataKind) => Source} */
export function withSettings(source, kind) {
  const value = (/** @type {string} */ id) => select(id).value || undefined;
  const { name, example, files, encoding } = source;
  // The other settings are for the data as it was read before.
  if (!example && value('kind') && value('kind') !== kind)
    return { name, files, encoding, kind: /** @type {DataKind} */ (value('kind')) };
  const header = value('header') ? false : undefined;
  const keepsColumns = header === source.header;
  const stated = kindControls().flatMap((control) => (control.value ? [[control.name, control.value]] : []));
  const base = value('base');
  return {
    ...source,
    base,
    header,
    tuning: base && kind !== 'chat' && kind !== 'text' ? value('tuning') : undefined,
    task: value('task'),
    decimal: value('decimal'),
    target: keepsColumns ? source.target : undefined,
    splitBy: keepsColumns ? value('split') : undefined,
    kinds: keepsColumns && stated.length > 0 ? Object.fromEntries(stated) : undefined,
  };
}
