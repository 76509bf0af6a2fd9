// Elements are made here and nowhere else. Strings become text nodes, never markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

export function drawing(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Moves only what is out of place, so that the scroll position and the focus survive.
export function setChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of Array.from(parent.children)) if (!wanted.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function button(className, onClick, ...children) {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

export const on = (id, event, listener) => byId(id).addEventListener(event, listener);

const drawnFrom = new WeakMap();

// Makes a node's children anew only if `data` differs from last time.
export function fill(node, data, make) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(node) === text) return;
  drawnFrom.set(node, text);
  node.replaceChildren(...make().filter(Boolean));
}

// `choices` are pairs of a value and its words.
export function setOptions(select, choices, value) {
  fill(select, choices, () => choices.map(([own, words]) => new Option(words, own)));
  select.value = value;
}

// Leaves a field alone while it is being typed in.
export function setValue(input, value) {
  if (document.activeElement !== input) input.value = value ?? "";
}
