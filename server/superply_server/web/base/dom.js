// Building and updating real DOM elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @import { Json } from "../link/protocol.js" */

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onkeydown", "onpointerdown", "onfocus"];

/**
 * `h("button", {class: ["big", on && "on"], onclick, style: {"--n": 3}}, "Go")`. An attribute or a child that
 * is false, null or undefined is left out, except that `aria-*` attributes spell out true and false.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Json} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * Like `h`, for SVG.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Json} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Json} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || (value === false && !name.startsWith("aria-"))) continue;
    if (name.startsWith("on")) Reflect.set(element, name, value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(3)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/**
 * Make `parent` hold `children`, keeping the elements that are there already, so that focus, typing, open
 * `<details>` and a click under way survive. Elements correspond by tag and `data-key`, or else first class.
 * So a handler must reach its element through the event, not through a variable.
 * @param {Element} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const old = [...parent.childNodes];
  let next = 0;
  for (const fresh of nodes(children)) {
    const wanted = identity(fresh);
    let found = next;
    while (found < old.length && identity(old[found]) !== wanted) found++;
    if (found === old.length) {
      parent.insertBefore(fresh, old[next] ?? null);
      continue;
    }
    while (next < found) old[next++].remove();
    update(old[next++], fresh);
  }
  for (const leftover of old.slice(next)) leftover.remove();
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old === fresh || !(fresh instanceof HTMLElement || fresh instanceof SVGElement)) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The Content-Security-Policy forbids setting the attribute, but not this.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
    // Once someone has used a list, the attribute alone no longer moves it.
    if (name === "selected") Reflect.set(old, name, true);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  if (old instanceof HTMLInputElement && fresh.hasAttribute("value") && old.value !== old.defaultValue) {
    old.value = old.defaultValue;
  }
  redraw(old, [...fresh.childNodes]);
}

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {string} [look] Classes from base.css: `primary`, `quiet`, `danger`.
 */
export function button(label, press, look) {
  return h("button", { type: "button", class: look, "data-key": label, onclick: () => void press() }, label);
}
