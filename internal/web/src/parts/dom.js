// Small helpers for the page. Text only ever goes in as text, never as HTML.
// The helpers that draw change nothing that is already right, so a render can run as often as it likes.

/**
 * Finds an element of some type that must exist.
 *
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function elementOfType(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/**
 * Finds an element that must exist.
 *
 * @param {string} id
 */
export const byId = (id) => elementOfType(id, HTMLElement);

/** @param {string} id */
export const input = (id) => elementOfType(id, HTMLInputElement);

/**
 * Copies a template of the page.
 *
 * @param {string} id
 */
export const fromTemplate = (id) => document.importNode(elementOfType(id, HTMLTemplateElement).content, true);

/**
 * Puts what words.verbatim has marked in elements of its own. The text stays one piece, also in a grid.
 *
 * @param {string | Node} content
 * @returns {string | Node}
 */
export function nodeOf(content) {
  const parts = typeof content === "string" ? content.split(/[\u2068\u2069]/) : [];
  if (parts.length < 2) return content;
  return make(
    "span",
    ...parts.map((part, i) => (i % 2 ? Object.assign(make("bdi", part), { translate: false }) : part)),
  );
}

/**
 * Writes only a text that differs from the last one written, or a screen reader would read it out again. What the
 * element holds does not tell, since the browser may have translated it.
 *
 * @param {string | Element} target an id or an element
 * @param {string} text
 */
export function setText(target, text) {
  const element = typeof target === "string" ? byId(target) : target;
  whenChanged(element, [text], () => element.replaceChildren(nodeOf(text)));
}

/**
 * Shows or hides an element.
 *
 * @param {string} id
 * @param {unknown} shown
 */
export function show(id, shown) {
  byId(id).toggleAttribute("hidden", !shown);
}

/**
 * Enables or disables a control. Unlike a hidden one, it keeps its room, so that no other control moves.
 *
 * @param {string} id
 * @param {unknown} enabled
 */
export function enable(id, enabled) {
  byId(id).toggleAttribute("disabled", !enabled);
}

/**
 * Shows an element with a text, or hides it if there is none.
 *
 * @param {string} id
 * @param {string | undefined} text
 */
export function showText(id, text) {
  setText(id, text ?? "");
  show(id, text);
}

/**
 * Shows a link, or hides it if it leads nowhere.
 *
 * @param {string} id
 * @param {string | false | undefined} href
 */
export function showLink(id, href) {
  if (href) byId(id).setAttribute("href", href);
  show(id, href);
}

/** @type {WeakMap<Element, unknown[]>} */
const drawnFrom = new WeakMap();

/**
 * Draws an element only if what it is drawn from has changed.
 *
 * @param {Element} element
 * @param {unknown[]} sources
 * @param {() => void} draw
 */
export function whenChanged(element, sources, draw) {
  const before = drawnFrom.get(element);
  drawnFrom.set(element, sources);
  if (before?.length !== sources.length || sources.some((source, i) => source !== before[i])) draw();
}

/**
 * Fills a list.
 *
 * @param {string} id
 * @param {string[]} texts
 */
export function setItems(id, texts) {
  whenChanged(byId(id), texts, () => byId(id).replaceChildren(...texts.map((text) => make("li", text))));
}

/**
 * Calls back when a button is pressed, or a form is sent.
 *
 * @param {string | HTMLElement} target an id or an element
 * @param {() => unknown} listener
 */
export function onUse(target, listener) {
  const element = typeof target === "string" ? byId(target) : target;
  element.addEventListener(element instanceof HTMLFormElement ? "submit" : "click", (event) => {
    event.preventDefault();
    if (element instanceof HTMLButtonElement) element.focus({ preventScroll: true }); // Safari does not by itself
    listener();
  });
}

/**
 * Makes an element.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children.map(nodeOf));
  return element;
}

/**
 * Makes an element of a class.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function styled(tag, className, ...children) {
  return Object.assign(make(tag, ...children), { className });
}

/**
 * Hands the player a file.
 *
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function download(name, text, type) {
  Object.assign(make("a"), { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/**
 * Makes a bar for a chart.
 *
 * @param {number} share its length as a share of the longest bar, from 0 to 1
 */
export function bar(share) {
  const made = styled("span", "bar");
  made.style.setProperty("--share", String(share));
  return made;
}

/**
 * Makes a cell that names its column, for screens too narrow for a table.
 *
 * @param {string} label
 * @param {...(string | Node)} children
 */
export function cell(label, ...children) {
  const made = make("td", ...children);
  made.dataset.label = label;
  return made;
}

/**
 * Makes the cell that names a row.
 *
 * @param {...(string | Node)} children
 */
export function rowHeader(...children) {
  return Object.assign(make("th", ...children), { scope: "row" });
}
