// Making elements. Text only ever enters the page as a text node or an attribute's value.
// The scripts share one scope: page.rs joins them into a single module.

/** @typedef {Node | string | false | null | undefined} Content */
/** @typedef {Content | Content[]} Contents */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} kind
 * @param {Record<string, string | number>} attributes
 * @param {...Contents} contents
 */
function element(kind, attributes, ...contents) {
  const made = document.createElement(kind);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return fill(made, ...contents);
}

/**
 * Replaces what an element holds.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Contents} contents
 */
function fill(parent, ...contents) {
  parent.replaceChildren();
  for (const content of contents.flat()) if (content) parent.append(content);
  return parent;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} style
 * @param {() => void} act
 * @param {...Contents} contents
 */
function button(style, act, ...contents) {
  const made = element("button", { type: "button", class: style }, ...contents);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string} lead
 * @param {...Contents} contents
 */
function section(id, title, lead, ...contents) {
  const heading = [element("h2", {}, title), lead && element("p", { class: "lead" }, lead)];
  return element("section", { id }, heading, ...contents);
}

/** @param {Contents[]} items */
function bullets(items) {
  const entries = items.map((item) => element("li", {}, item));
  return items.length > 0 && element("ul", {}, entries);
}

/** @param {number} share from 0 to 1 */
function bar(share) {
  return element("span", { class: "bar" }, element("span", { style: `width: ${100 * share}%` }));
}

/**
 * The kit's own sentences, which have code between backticks.
 * @param {string} text
 */
function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

/** @param {Contents} text */
function quiet(text) {
  return element("span", { class: "quiet" }, text);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} value */
function points(value) {
  return value.toFixed(2);
}

/** @param {number} value */
function signed(value) {
  return `${value < 0 ? "−" : "+"}${points(Math.abs(value))}`;
}

/** @param {string} text */
function tag(text) {
  return element("span", { class: "tag" }, text);
}

/** Orders `team2` before `team10`. */
const naturally = new Intl.Collator("en", { numeric: true }).compare;

/**
 * The items under their keys, both in the order met.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
function grouped(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
