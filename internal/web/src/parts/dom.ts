// Small helpers for the page. Text only ever goes in as text, never as HTML.
// The helpers that draw change nothing that is already right, so a render can run as often as it likes.

type Tag = keyof HTMLElementTagNameMap;
type Child = string | Node;

/** Finds an element of some type that must exist. */
export function elementOfType<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/** Finds an element that must exist. */
export const byId = (id: string) => elementOfType(id, HTMLElement);

export const input = (id: string) => elementOfType(id, HTMLInputElement);

/** Copies a template of the page. */
export const fromTemplate = (id: string) => document.importNode(elementOfType(id, HTMLTemplateElement).content, true);

/** Puts what words.verbatim has marked in elements of its own. The text stays one piece, also in a grid. */
export function nodeOf(content: Child): Child {
  const parts = typeof content === "string" ? content.split(/[\u2068\u2069]/) : [];
  if (parts.length < 2) return content;
  const verbatim = (text: string) => withAttributes(make("bdi", text), { translate: "no" });
  return make("span", ...parts.map((part, i) => (i % 2 ? verbatim(part) : part)));
}

/**
 * Writes only a text that differs from the last one written, or a screen reader would read it out again. What the
 * element holds does not tell, since the browser may have translated it.
 */
export function setText(target: string | Element, text: string) {
  const element = typeof target === "string" ? byId(target) : target;
  whenChanged(element, [text], () => element.replaceChildren(nodeOf(text)));
}

/** Shows or hides an element. */
export function show(id: string, shown: unknown) {
  byId(id).toggleAttribute("hidden", !shown);
}

/** Enables or disables a control. Unlike a hidden one, it keeps its room, so that no other control moves. */
export function enable(id: string, enabled: unknown) {
  byId(id).toggleAttribute("disabled", !enabled);
}

/** Shows an element with a text, or hides it if there is none. */
export function showText(id: string, text: string | undefined) {
  setText(id, text ?? "");
  show(id, text);
}

/** Shows a link, or hides it if it leads nowhere. */
export function showLink(id: string, href: string | false | undefined) {
  if (href) byId(id).setAttribute("href", href);
  show(id, href);
}

const drawnFrom = new WeakMap<Element, unknown[]>();

/** Draws an element only if what it is drawn from has changed. */
export function whenChanged(element: Element, sources: unknown[], draw: () => void) {
  const before = drawnFrom.get(element);
  drawnFrom.set(element, sources);
  if (before?.length !== sources.length || sources.some((source, i) => source !== before[i])) draw();
}

/** Fills a list. */
export function setItems(id: string, texts: string[]) {
  whenChanged(byId(id), texts, () => byId(id).replaceChildren(...texts.map((text) => make("li", text))));
}

/** Calls back when a button is pressed, or a form is sent. */
export function onUse(target: string | HTMLElement, listener: () => unknown) {
  const element = typeof target === "string" ? byId(target) : target;
  element.addEventListener(element instanceof HTMLFormElement ? "submit" : "click", (event) => {
    event.preventDefault();
    if (element instanceof HTMLButtonElement) element.focus({ preventScroll: true }); // Safari does not by itself
    listener();
  });
}

/** Makes an element. */
export function make<Name extends Tag>(tag: Name, ...children: Child[]) {
  const element = document.createElement(tag);
  element.append(...children.map(nodeOf));
  return element;
}

/** Makes an element of a class. */
export function styled<Name extends Tag>(tag: Name, className: string, ...children: Child[]) {
  return Object.assign(make(tag, ...children), { className });
}

/** Sets attributes, and returns the element. */
export function withAttributes<T extends Element>(element: T, attributes: Record<string, string>) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Hands the player a file. */
export function download(name: string, text: string, type: string) {
  Object.assign(make("a"), { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** Makes a chart's bar, whose length is a share of the longest, from 0 to 1. */
export function bar(share: number) {
  const made = styled("span", "bar");
  made.style.setProperty("--share", String(share));
  return made;
}

/** Makes a cell that names its column, for screens too narrow for a table. */
export function cell(label: string, ...children: Child[]) {
  const made = make("td", ...children);
  made.dataset.label = label;
  return made;
}

/** Makes the cell that names a row. */
export function rowHeader(...children: Child[]) {
  return Object.assign(make("th", ...children), { scope: "row" });
}
