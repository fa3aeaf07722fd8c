// Building elements. A string only ever becomes a text node or an attribute's value.

/** h("a.big", { href }, "text", child, [more]). Children that are false, null or undefined are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

export function append(element, ...children) {
  for (const node of nodes(children)) element.append(node);
  return element;
}

function build(element, classes, rest) {
  element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return append(element, rest);
}

function nodes(children) {
  return children.flat(Infinity).filter((child) => child !== false && child != null && child !== "");
}
