/**
 * Screens describe themselves with `h`, and `patch` brings the page in line. Elements are kept from
 * one drawing to the next, so focus, typed text and a finger that is already down all survive an
 * update. Strings only ever become text nodes: nothing here parses markup.
 */

/** @typedef {Record<string, any>} Props */
/** @typedef {{ tag: string, props: Props, children: (Markup | string)[] }} Markup */
/** @typedef {Markup | string | number | boolean | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Content */

const NAMESPACES = new Map([
  ["svg", "http://www.w3.org/2000/svg"],
  ["math", "http://www.w3.org/1998/Math/MathML"],
]);

/** @type {WeakMap<Node, Markup>} */
const described = new WeakMap();

/**
 * @param {string} selector A tag with its classes, such as "button.big".
 * @param {Props | null} [props] Attributes, except: `onclick` and the like, and names that start with a
 *   dot, are properties; `key` tells siblings apart; `--name` is a CSS variable.
 * @param {...Content} content
 * @returns {Markup}
 */
export function h(selector, props, ...content) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: flatten(content) };
}

/**
 * @param {Content[]} content
 * @returns {(Markup | string)[]}
 */
function flatten(content) {
  return content.flat(3).flatMap((leaf) => {
    if (leaf === null || leaf === undefined || typeof leaf === "boolean") return [];
    return typeof leaf === "number" ? String(leaf) : leaf;
  });
}

/**
 * @param {Element} parent
 * @param {...Content} content
 */
export function patch(parent, ...content) {
  const wanted = flatten(content);
  const spare = new Set(parent.childNodes);
  const nodes = wanted.map((item) => {
    const node = [...spare].find((candidate) => fits(candidate, item)) ?? create(parent, item);
    spare.delete(node);
    return node;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    update(node, wanted[index]);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * @param {Node} node
 * @param {Markup | string} item
 */
function fits(node, item) {
  if (typeof item === "string") return node instanceof Text;
  const before = described.get(node);
  return before?.tag === item.tag && identity(before) === identity(item);
}

/** @param {Markup} markup */
function identity({ props }) {
  return props.key ?? props.class?.split(" ")[0];
}

/**
 * @param {Element} parent
 * @param {Markup | string} item
 * @returns {ChildNode}
 */
function create(parent, item) {
  if (typeof item === "string") return new Text();
  return document.createElementNS(NAMESPACES.get(item.tag) ?? parent.namespaceURI, item.tag);
}

/**
 * @param {ChildNode} node
 * @param {Markup | string} item
 */
function update(node, item) {
  if (typeof item === "string") {
    if (node.nodeValue !== item) node.nodeValue = item;
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const before = described.get(element)?.props ?? {};
  described.set(element, item);
  // A custom element that is given no children makes its own.
  if (item.children.length || !item.tag.includes("-")) patch(element, item.children);
  for (const name of Object.keys({ ...before, ...item.props })) {
    if (name.startsWith(".") || before[name] !== item.props[name]) assign(element, name, item.props[name]);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function assign(element, name, value) {
  if (name === "key") return;
  if (name.startsWith(".") || name.startsWith("on")) {
    const property = name.replace(".", "");
    if (Reflect.get(element, property) !== value) Reflect.set(element, property, value ?? null);
  } else if (name.startsWith("--")) {
    element.style.setProperty(name, value ?? null);
  } else if (name.startsWith("aria-") && typeof value === "boolean") {
    element.setAttribute(name, String(value));
  } else if (value === null || value === undefined || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}
