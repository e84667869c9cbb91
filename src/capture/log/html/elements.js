// The pieces that views are made of. Text reaches the page only through `element`, as text nodes.

/** @typedef {Node | string | null | false} Content */

const PAGE_LENGTH = 200;

/**
 * Spells out control characters, and the marks that reorder what follows, as the terminal does.
 * @param {string} text
 */
const printable = (text) =>
  text.replace(
    /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {Content[]} content
 */
function element(tag, attributes, ...content) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, printable(value));
  for (const each of content)
    if (each) made.append(typeof each === "string" ? printable(each) : each);
  return made;
}

/**
 * @param {string} classes
 * @param {Content[]} content
 */
const span = (classes, ...content) => element("span", { class: classes }, ...content);

/**
 * @param {string} classes
 * @param {Content[]} content
 */
const div = (classes, ...content) => element("div", { class: classes }, ...content);

const exact = new Intl.NumberFormat("en").format;
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 })
  .format;

/** @param {number} share */
const percent = (share) => (share < 0.01 ? "<1%" : `${Math.min(99, Math.round(100 * share))}%`);

/**
 * @param {number} count
 * @param {string} noun
 * @param {string} [plural]
 */
const counted = (count, noun, plural = `${noun}s`) =>
  `${exact(count)} ${count === 1 ? noun : plural}`;

/** @param {string} path */
const lastName = (path) => path.split(/[\\/]/).pop() || path;

/**
 * @param {Invocation} invocation
 * @param {Tag} tag
 */
const who = (invocation, tag) =>
  `(${invocation.join(", ")})${tag === null ? "" : ` with tag ${tag}`}`;

/**
 * Gives the style sheet a number from 0 to 1.
 * @template {HTMLElement} E
 * @param {E} target
 * @param {string} name
 * @param {number} share
 */
function shaded(target, name, share) {
  target.style.setProperty(`--${name}`, (share || 0).toFixed(3));
  return target;
}

/**
 * @param {Shader | null} shader `null` for the whole frame.
 * @param {(string | number)[]} rest The view, and a file and a line.
 */
const address = (shader, ...rest) =>
  `#${[shader ? shaders.indexOf(shader) : "frame", ...rest].join("/")}`;

/**
 * @param {Shader} shader
 * @param {At} at
 */
function placeLink(shader, at) {
  if (typeof at === "string") return span("muted", at);
  const { name } = shader.files[at[0]];
  const attributes = { href: address(shader, "source", ...at), title: name };
  return element("a", attributes, `${lastName(name)}:${at[1]}`);
}

/**
 * Draws the first of `items` in `parent`, and the others when they are asked for.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {number} [first] How many to begin with.
 * @returns {HTMLElement} The button that asks, which the caller places.
 */
function paged(parent, items, draw, first = PAGE_LENGTH) {
  const button = element("button", { class: "more" });
  let shown = 0;
  const show = (/** @type {number} */ count) => {
    parent.append(...items.slice(shown, (shown += count)).map(draw));
    button.hidden = shown >= items.length;
    button.textContent = `${exact(items.length - shown)} more`;
  };
  button.onclick = () => show(PAGE_LENGTH);
  show(first);
  return button;
}

/**
 * A test of whether a text has every word of `query`, in any letter case.
 * @param {string} query
 */
function matcher(query) {
  const words = query.toLowerCase().split(/\s+/);
  return (/** @type {string} */ text) => words.every((word) => text.toLowerCase().includes(word));
}
