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
