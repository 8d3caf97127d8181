"use strict";
// What the scripts of every page share. A page's are joined into one, with this first.

const report = JSON.parse(document.getElementById("report").textContent);
const find = (selector, within = document) => within.querySelector(selector);
const collator = new Intl.Collator("ja", { numeric: true });
const percent = (share) => `${Math.round(100 * share)}%`;

const _ = (message) => report.messages[message] ?? message;
const ngettext = (singular, plural, number) => report.messages[singular] ?? (number === 1 ? singular : plural);
const format = (message, values) => message.replace(/{(\w+)}/g, (field, name) => values[name].toLocaleString("en"));

// A search ignores width, case, and the difference between katakana and hiragana.
function folded(text) {
  const hiragana = (katakana) => String.fromCharCode(katakana.charCodeAt(0) - 0x60);
  return text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, hiragana);
}

// The children of each of some texts that are read as one, with what the folded `query` finds in <mark>.
function withMatches(texts, query) {
  if (!query) return texts.map((text) => [text]);
  const letters = texts.flatMap((text, part) => (text.match(/.[\p{M}ﾞﾟ]*/gsu) ?? []).map((letter) => ({ letter, part })));
  const owners = letters.flatMap((each) => Array(folded(each.letter).length).fill(each));
  const whole = letters.map((each) => folded(each.letter)).join("");
  for (let at = whole.indexOf(query); at >= 0; at = whole.indexOf(query, at + query.length)) {
    owners.slice(at, at + query.length).forEach((each) => (each.isMatch = true));
  }
  const runs = texts.map(() => []);
  for (const { letter, part, isMatch } of letters) {
    if (runs[part].length && runs[part].at(-1).isMatch === isMatch) runs[part].at(-1).text += letter;
    else runs[part].push({ text: letter, isMatch });
  }
  return runs.map((part) => part.map(({ text, isMatch }) => (isMatch ? element("mark", {}, text) : text)));
}

// Strings become text nodes, so nothing from the corpus is ever parsed as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showText(target, text) {
  Object.assign(target, { hidden: !text, textContent: text || "" });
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
