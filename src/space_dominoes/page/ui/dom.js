// Element builders. Strings become text nodes, so nobody's name can turn into markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, any>} Attributes `onclick` and the like are listeners; `style` is an object of
 *   CSS properties; `true`, `false` and `null` set or omit an attribute, except that `aria-*` spells booleans.
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const key in value) element.style.setProperty(key, value[key]);
    else {
      const spelt = name.startsWith("aria-") && typeof value === "boolean";
      const text = value === true && !spelt ? "" : `${value}`;
      if (!spelt && (value === false || value === null || value === undefined)) element.removeAttribute(name);
      // Setting even the same value again has the browser work out styles anew.
      else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/**
 * Replaces an element's children, leaving out `false`, `null` and `undefined`.
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = children.flat(2).filter((child) => child || child === 0);
  element.replaceChildren(...kept.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/**
 * Like `fill`, but keeps each child that is there already: a card is slow to style and lay out. Listeners are not compared.
 * @template {Element} E
 * @param {E} element @param {Element[]} children
 */
export function patch(element, children) {
  const spare = [...element.children];
  const wanted = children.map((child) => {
    const at = spare.findIndex((old) => old.isEqualNode(child));
    return at < 0 ? child : spare.splice(at, 1)[0];
  });
  for (const old of spare) old.remove();
  for (const [index, child] of wanted.entries())
    if (element.children[index] !== child) element.insertBefore(child, element.children[index]);
  return element;
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
