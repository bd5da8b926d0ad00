// The few ways in which the pages touch their elements. Text is always set as text, since much of it is the user's.

export const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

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
