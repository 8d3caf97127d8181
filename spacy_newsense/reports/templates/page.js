"use strict";
// What all of the report's scripts share. They are joined into one, with this first.

const report = JSON.parse(document.getElementById("report").textContent);
const find = (selector, within = document) => within.querySelector(selector);
const collator = new Intl.Collator("ja", { numeric: true });
const percent = (share) => `${Math.round(100 * share)}%`;
const sentence = (example) => example.left + example.word + example.right;
const place = (example) => `${example.path}:${example.line}:${example.column}`;

const _ = (message) => report.messages[message] ?? message;
const ngettext = (singular, plural, number) => report.messages[singular] ?? (number === 1 ? singular : plural);
const format = (message, values) => message.replace(/{(\w+)}/g, (field, name) => values[name].toLocaleString("en"));

// A search ignores width, case, and the difference between katakana and hiragana.
function folded(text) {
  const hiragana = (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60);
  return text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, hiragana);
}

// Strings become text nodes, so nothing from the corpus is ever parsed as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

// An IME's half-converted text is no input yet. Browsers differ in which of these events comes last.
function onTyped(field, handle) {
  field.addEventListener("input", (event) => event.isComposing || handle());
  field.addEventListener("compositionend", () => handle());
}

// The Enter that confirms a conversion is the IME's. Safari tells so only by the key code.
function onKeys(target, actions) {
  target.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229 || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

function makeSortable(table, keys, descendingFirst, onSort) {
  const headers = [...table.querySelectorAll("th[data-sort]")];
  for (const header of headers) {
    header.onclick = () => {
      const name = header.dataset.sort;
      const descending = header.ariaSort ? header.ariaSort === "ascending" : descendingFirst.includes(name);
      headers.forEach((each) => each.removeAttribute("aria-sort"));
      header.ariaSort = descending ? "descending" : "ascending";
      const key = keys[name] ?? ((item) => item[name]);
      const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
      onSort((a, b) => (descending ? -1 : 1) * compare(key(a), key(b)));
    };
  }
}
