"use strict";

const FOLDED_ROWS = 6;
const findings = JSON.parse(document.getElementById("findings").textContent);
const find = (selector, within = document) => within.querySelector(selector);
const collator = new Intl.Collator("ja", { numeric: true });
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFKC").toLowerCase();
const sentence = (example) => example.left + example.word + example.right;
const place = (example) => `${example.path}:${example.line}:${example.column}`;

// Labels live on the data (section.label, example.omitted), so that redrawing the page cannot lose them.
findings.forEach((finding, index) => {
  finding.rank = index + 1;
  finding.share = finding.unusual / finding.uses;
  finding.sections = finding.groups.map((group, number) => ({
    ...group,
    title: `${group.scattered ? "Scattered" : `Group ${number + 1}`}: ${count(group.size, "use")}`,
    hue: group.scattered ? "hue-scattered" : `hue-${number}`,
  }));
  if (finding.ordinary.length) {
    const title = `The rest: ${count(finding.uses - finding.unusual, "use")}`;
    finding.sections.push({ title, hue: "hue-ordinary", context_words: [], senses: [], examples: finding.ordinary });
  }
  for (const section of finding.sections) {
    section.label = "";
    section.examples.forEach((example, rank) => Object.assign(example, { rank, text: folded(sentence(example)) }));
  }
});

let query = "";
let wordOrder = (a, b) => a.rank - b.rank;
let chosen = null;
let unsaved = false;

// Strings become text nodes, so nothing from the corpus is ever parsed as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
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

function matching(finding, section) {
  if (folded(finding.word).includes(query) || folded(section.label).includes(query)) return section.examples;
  return section.examples.filter((example) => example.text.includes(query));
}

function drawWords() {
  const isWord = (finding) => folded(finding.word).includes(query);
  const hasExample = (finding) => finding.sections.some((section) => matching(finding, section).length);
  const sorted = [...findings].sort(wordOrder);
  const shown = [...sorted.filter(isWord), ...sorted.filter((each) => !isWord(each) && hasExample(each))];
  find("#words tbody").replaceChildren(...shown.map(wordRow));
  find("#nothing").hidden = shown.length > 0 || findings.length === 0;
  return shown;
}

function wordRow(finding) {
  const cells = [
    finding.rank,
    element("button", { type: "button", lang: "ja" }, finding.word),
    finding.score.toFixed(2),
    finding.uses.toLocaleString("en"),
    finding.known ? `${Math.round(100 * finding.share)}%` : "new word",
  ];
  finding.row ??= element("tr", { onclick: () => choose(finding) }, ...cells.map((cell) => element("td", {}, cell)));
  return finding.row;
}

function choose(finding) {
  if (chosen) chosen.row.ariaCurrent = "false";
  chosen = finding;
  find("#detail").replaceChildren();
  if (!finding) return;
  finding.row.ariaCurrent = "true";
  const sections = finding.sections.filter((section) => matching(finding, section).length);
  find("#detail").append(overview(finding), ...sections.map((section) => sectionCard(finding, section)));
  find("#detail").scrollTop = 0;
}

function overview(finding) {
  const card = fromTemplate("word-template");
  find("h2", card).append(finding.word);
  find(".facts", card).append(
    finding.known
      ? `${finding.unusual.toLocaleString("en")} of ${count(finding.uses, "use")} are unlike its known uses.`
      : `${count(finding.uses, "use")}. The model has no known uses of this word to compare them with.`,
  );
  const known = finding.known ? [{ title: "Known uses", hue: "hue-known" }] : [];
  const legend = [...known, ...finding.sections].map((each) => element("li", { className: each.hue }, each.title));
  find(".legend", card).append(...legend);
  drawPlot(finding, find("svg", card), find("figcaption", card));
  return card;
}

function drawPlot(finding, svg, caption) {
  const dots = [
    ...finding.known_points.map((point) => ({ point, hue: "hue-known" })),
    ...finding.sections.flatMap(({ examples, hue }) => examples.map((use) => ({ point: use.point, hue, use }))),
  ];
  const scale = (axis, length) => {
    const values = dots.map((dot) => dot.point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (point) => 12 + (length - 24) * (high > low ? (point[axis] - low) / (high - low) : 0.5);
  };
  const [x, y] = [scale(0, svg.viewBox.baseVal.width), scale(1, svg.viewBox.baseVal.height)];
  for (const { point, hue, use } of dots) {
    const circle = document.createElementNS(svg.namespaceURI, "circle");
    const attributes = { cx: x(point), cy: y(point), r: use ? 4 : 2.8, class: hue };
    Object.entries(attributes).forEach(([name, value]) => circle.setAttribute(name, value));
    if (use) {
      const left = [...use.left].slice(-12).join("");
      circle.onpointerenter = () => caption.replaceChildren(left, element("b", {}, use.word), use.right);
    }
    svg.append(circle);
  }
}

function sectionCard(finding, section) {
  const card = fromTemplate("group-template");
  card.classList.add(section.hue);
  find("h3", card).append(section.title);
  find(".context", card).append(...section.context_words.map((word) => element("li", {}, word)));

  const name = find(".sense", card);
  const rename = (label) => {
    section.label = label;
    finding.row.classList.toggle("named", finding.sections.some((each) => each.label.trim()));
    labelsChanged();
  };
  name.value = section.label;
  name.oninput = () => rename(name.value);
  drawSenses(find(".dictionary", card), section, (sense) => rename((name.value = sense)));

  const examples = [...matching(finding, section)];
  const more = find(".more", card);
  const drawRows = () => {
    const shown = section.unfolded ? examples : examples.slice(0, FOLDED_ROWS);
    find("tbody", card).replaceChildren(...shown.map(exampleRow));
    more.hidden = examples.length <= FOLDED_ROWS;
    more.textContent = section.unfolded ? "Show fewer" : `Show all ${examples.length} examples`;
  };
  more.onclick = () => {
    section.unfolded = !section.unfolded;
    drawRows();
  };
  const keys = { left: (example) => [...example.left].reverse().join(""), place };
  makeSortable(find("table", card), keys, [], (order) => {
    examples.sort(order);
    drawRows();
  });
  drawRows();
  return card;
}

function drawSenses(details, section, onPick) {
  const [nearest] = section.senses;
  details.hidden = !nearest;
  if (!nearest) return;
  find("summary", details).append(`Nearest of ${count(section.senses.length, "dictionary sense")}: ${nearest.gloss}`);
  for (const { sense, gloss, probability } of section.senses) {
    const pick = { type: "button", lang: "ja", title: "Use as this group's sense", onclick: () => onPick(sense) };
    const item = element("li", {}, element("button", pick, sense), ` ${gloss} (${Math.round(100 * probability)}%)`);
    find("ol", details).append(item);
  }
}

function exampleRow(example) {
  const keep = element("input", { type: "checkbox", checked: !example.omitted, ariaLabel: "Label this example" });
  keep.onchange = () => {
    example.omitted = !keep.checked;
    labelsChanged();
  };
  const cell = (className, text) => element("td", { className }, element("bdi", { dir: "ltr", lang: "ja" }, text));
  const repeats = example.repeats > 1 ? `×${example.repeats}` : "";
  return element(
    "tr",
    { title: `${sentence(example)}\n${place(example)} ${repeats}` },
    element("td", { className: "keep" }, keep),
    cell("left", example.left),
    cell("word", example.word),
    cell("right", example.right),
    cell("place", place(example)),
  );
}

function labelledRows() {
  return findings.flatMap((finding) =>
    finding.sections
      .filter((section) => section.label.trim())
      .flatMap(({ examples, label }) =>
        examples
          .filter((use) => !use.omitted)
          .map((use) => [use.left, use.word, use.right, label.trim(), use.path, use.line, use.column]),
      ),
  );
}

function labelsChanged() {
  const rows = labelledRows().length;
  unsaved = rows > 0;
  find("#save").disabled = rows === 0;
  find("#labelled").textContent = rows ? `${count(rows, "example")} labelled` : "";
}

// The same sheet as concordance.py writes, with the same guard against formulas.
function saveLabels() {
  const cell = (value) => `"${String(value).replace(/^[=+\-@\t\r']/, "'$&").replaceAll('"', '""')}"`;
  const lines = ["left,word,right,sense,path,line,column", ...labelledRows().map((row) => row.map(cell).join(","))];
  const href = URL.createObjectURL(new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" }));
  element("a", { href, download: "labels.csv" }).click();
  unsaved = false;
}

find("#save").onclick = saveLabels;
find("#search").oninput = (event) => {
  query = folded(event.target.value.trim());
  choose(drawWords()[0]);
};
makeSortable(find("#words"), {}, ["score", "uses", "share"], (order) => {
  wordOrder = order;
  drawWords();
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
choose(drawWords()[0]);
