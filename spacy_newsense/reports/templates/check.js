// Flags in the text, a note beside each, and the filter.

const kinds = new Map(report.kinds.map((kind, index) => [kind.id, { ...kind, hue: `hue-${index % 10}`, isOn: true }]));
const flags = [];
let current = null;
let soughtWord = null; // The usual spelling of the word that was chosen among the spellings.

function drawParagraph(paragraph, text, slice) {
  const notes = element("ul", { className: "flags" });
  paragraph.row.append(notes);
  for (const flag of paragraph.flags) {
    Object.assign(flag, { kind: kinds.get(flag.kind), marks: [], number: flags.push(flag) });
    flag.words = folded([flag.text, ...flag.suggestions, flag.kind.title].join("\n"));
    notes.append((flag.note = noteOf(flag)));
  }
  // Flags may overlap, so the text is cut wherever one starts or ends.
  const cuts = [...new Set([0, ...paragraph.flags.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  paragraph.marks = [];
  cuts.forEach((start, index) => {
    const [end, over] = [cuts[index + 1], paragraph.flags.filter((flag) => flag.start <= start && start < flag.end)];
    if (!over.length) return text.append(...slice(start, end));
    const mark = element("mark", {}, ...slice(start, end));
    mark.onclick = () => goTo(over.find((flag) => flag.isShown), "nearest");
    over.forEach((flag) => flag.marks.push(mark));
    paragraph.marks.push({ mark, over, end });
    text.append(mark);
  });
}

function noteOf(flag) {
  const japanese = (tag, text) => element(tag, { lang: "ja" }, text);
  const [best, ...others] = flag.suggestions;
  const change = best ? [" → ", japanese("b", best), japanese("span", others.map((each) => ` / ${each}`).join(""))] : [];
  const about = [flag.kind.title, flag.place, format(_("score {score}"), { score: flag.score })].join(" · ");
  const note = element(
    "li",
    { className: flag.kind.hue, tabIndex: -1, title: flag.kind.description },
    element("span", { className: "number" }, flag.number),
    japanese("bdi", flag.text),
    ...change,
    element("span", { className: "note" }, about),
  );
  note.onclick = () => goTo(flag, "nearest");
  flag.hint = `${flag.kind.title}: ${flag.suggestions.join(" / ") || flag.kind.description}`;
  return note;
}

function goTo(flag, block = "center") {
  if (!flag) return;
  for (const each of [current, flag].filter(Boolean)) {
    [each.note, ...each.marks].forEach((part) => part.classList.toggle("current", each === flag));
  }
  current = flag;
  flag.note.focus({ preventScroll: true });
  // Where a long paragraph keeps the two apart, the mark wins. Its tooltip has the suggestions.
  flag.note.scrollIntoView({ block });
  flag.marks[0].scrollIntoView({ block: "nearest" });
}

function step(by) {
  const shown = flags.filter((flag) => flag.isShown);
  const isAhead = (flag) => !current || Math.sign(flag.number - current.number) === by;
  goTo(by > 0 ? (shown.find(isAhead) ?? shown[0]) : (shown.findLast(isAhead) ?? shown.at(-1)));
}

function filter() {
  const query = folded(find("#search").value.trim());
  const isSought = (flag) => (soughtWord ? flag.usual === soughtWord : flag.words.includes(query));
  for (const flag of flags) {
    flag.isShown = flag.kind.isOn && isSought(flag);
    flag.note.hidden = !flag.isShown;
  }
  const isNarrowed = Boolean(query) || find("#flagged-only").checked;
  for (const { card, paragraphs } of report.files) {
    for (const paragraph of paragraphs) {
      paragraph.row.hidden = isNarrowed && !paragraph.flags.some((flag) => flag.isShown);
      paragraph.marks.forEach(showMark);
    }
    card.hidden = paragraphs.every(({ row }) => row.hidden);
  }
  const number = flags.filter((flag) => flag.isShown).length;
  const count = format(_("Showing {number} of {total}"), { number, total: flags.length });
  find("#count").textContent = number < flags.length ? count : "";
  find("#files").hidden = !isNarrowed || number > 0;
  find("#previous").disabled = find("#next").disabled = !number;
}

function showMark({ mark, over, end }) {
  const shown = over.filter((flag) => flag.isShown);
  mark.className = shown.length ? `on ${shown[0].kind.hue}` : "";
  mark.classList.toggle("current", shown.includes(current));
  mark.title = shown.map((flag) => flag.hint).join("\n");
  mark.dataset.numbers = shown.filter((flag) => flag.end === end).map((flag) => flag.number);
}

function drawSpellings(row) {
  const cells = row.map(({ text, count, example: [before, word, after] }, index) => {
    const seek = () => {
      [soughtWord, find("#search").value] = [row[0].text, text];
      filter();
      goTo(flags.find((flag) => flag.isShown));
    };
    const name = index ? element("button", { type: "button", className: "link", onclick: seek }, text) : element("b", {}, text);
    const example = word ? [element("p", { className: "note" }, before, element("mark", {}, word), after)] : [];
    const times = format(ngettext("{number} time", "{number} times", count), { number: count });
    return element("div", { lang: "ja" }, name, ` ${times}`, ...example);
  });
  find("#spellings details").append(element("div", { className: "spellings" }, ...cells));
}

drawFiles(drawParagraph);
report.spellings.forEach(drawSpellings);
if (flags.length) {
  for (const kind of kinds.values()) {
    const box = element("input", { type: "checkbox", checked: true });
    box.onchange = () => {
      kind.isOn = box.checked;
      filter();
    };
    const count = element("b", {}, kind.count.toLocaleString("en"));
    find("#kinds").append(element("label", { className: kind.hue, title: kind.description }, box, `${kind.title} `, count));
  }
  onTyped(find("#search"), () => {
    soughtWord = null;
    filter();
  });
  find("#flagged-only").onchange = filter;
  find("#previous").onclick = () => step(-1);
  find("#next").onclick = () => step(1);
  onKeys(find("#search"), { Enter: () => step(1) });
  flags.forEach(({ note }) => onKeys(note, { ArrowUp: () => step(-1), ArrowDown: () => step(1), Enter: () => step(1) }));
  filter();
}
