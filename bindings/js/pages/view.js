// Display helpers for both pages. Data from a worker or a server is always inserted as text, never as HTML.

/** @type {<Type extends HTMLElement>(id: string, type?: new () => Type) => Type} */
export const byId = (id) => /** @type {never} */ (document.getElementById(id));

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
export function node(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export const count = (/** @type {number} */ number) => Math.round(number).toLocaleString('en');

export function bytes(/** @type {number} */ size) {
  const power = Math.min(Math.floor(Math.log10(Math.max(size, 1)) / 3), 4);
  return `${Number((size / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

/** Such as "40 s" or "3 min". */
export const duration = (/** @type {number} */ seconds) =>
  seconds < 100 ? `${Math.floor(seconds)} s` : `${Math.round(seconds / 60)} min`;

const PATIENCE_MS = 4000;

/** Fetches JSON from the coordinator, with the link's token. Throws an Error that is fit to show. */
export async function ask(/** @type {string} */ path) {
  const silent = () => Promise.reject(new Error('The coordinator does not answer.', { cause: 'silence' }));
  const headers = { authorization: `Bearer ${location.hash.replace('#token=', '')}` };
  const response = await fetch(path, { headers, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(silent);
  // A proxy whose server is down answers 5xx.
  if (response.status >= 500) return silent();
  if (response.status === 401) throw new Error('This link’s token is wrong or missing.');
  if (!response.ok) throw new Error(await response.text());
  return response.json().catch(silent);
}

/** Shows each figure under its label. */
export function showFigures(/** @type {Record<string, string>} */ figures) {
  const cards = Object.entries(figures).map(([label, value]) => node('div', node('dt', label), node('dd', value)));
  byId('figures').replaceChildren(...cards);
}

/** Shows the status text. `state` selects its style. */
export function showStatus(/** @type {string} */ state, /** @type {string} */ text) {
  document.body.dataset.state = state;
  if (byId('status').textContent !== text) byId('status').textContent = text;
}
