// DOM helpers. Text is always inserted as text, never as HTML, because much of it comes from the user.

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (element(id));

/** @type {(id: string, text: string, isWrong?: boolean) => void} */
export function show(id, text, isWrong = false) {
  element(id).replaceChildren(text);
  element(id).classList.toggle('wrong', isWrong);
}

/** @type {(tag: string, children: (Node | string)[], className?: string) => HTMLElement} */
export function make(tag, children, className = '') {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
