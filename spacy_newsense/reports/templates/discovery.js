// The list of words, the chosen word's page, and the buttons that open, save and clear the labels.

const lists = [
  { findings: report.findings, body: find("#words .known-words") },
  { findings: report.newWords, body: find("#words .new-words") },
];
const findings = lists.flatMap((list) => list.findings);
const usesOf = (number) => format(ngettext("{number} use", "{number} uses", number), { number });

let query = "";
let wordOrder = (a, b) => a.rank - b.rank;
let shownWords = [];
let chosen = null;

function prepare(finding, index) {
  finding.rank = index + 1;
  finding.share = finding.unusual / finding.uses;
  finding.names = [finding.word, ...finding.spellings].map(folded);
  finding.sections = finding.groups.map(report.isComparison ? comparedSection : section);
  if (finding.ordinary.length) {
    const title = `${_("The rest")}: ${usesOf(finding.uses - finding.unusual)}`;
    const sides = [{ examples: finding.ordinary }];
    finding.sections.push({ title, sides, hue: "hue-ordinary", context_words: [], used_like: [], senses: [] });
  }
  for (const each of finding.sections) {
    each.examples = each.sides.flatMap((side) => side.examples);
    each.examples.forEach((example, rank) => Object.assign(example, { rank, text: folded(sentence(example)) }));
  }
  finding.examples = finding.sections.flatMap((each) => each.examples);
  finding.row = wordRow(finding);
}

function extentOf({ size, share, documents }) {
  const message = ngettext("{uses} ({share}) in {number} document", "{uses} ({share}) in {number} documents", documents);
  return size ? format(message, { uses: usesOf(size), share: percent(share), number: documents }) : usesOf(0);
}

function section(group, index) {
  const name = group.scattered ? _("Scattered") : format(_("Group {number}"), { number: index + 1 });
  const hue = group.scattered ? "hue-scattered" : `hue-${index}`;
  return { ...group, title: `${name}: ${extentOf(group)}`, hue, sides: [group] };
}

function comparedSection(group, index) {
  const name = group.scattered ? _("The rest") : format(_("Group {number}"), { number: index + 1 });
  const sides = [group, group.against].map((side, number) => ({ ...side, caption: `${"AB"[number]}: ${extentOf(side)}` }));
  const title = `${name}: A ${percent(group.share)}, B ${percent(group.against.share)}`;
  return { ...group, title, hue: group.scattered ? "hue-ordinary" : `hue-${index}`, sides };
}

function wordRow(finding) {
  const button = element("button", { type: "button", lang: "ja" }, finding.word);
  const unusual = finding.known ? percent(finding.share) : "";
  const last = report.isComparison ? finding.against_uses.toLocaleString("en") : unusual;
  const cells = [finding.rank, button, finding.score.toFixed(2), finding.uses.toLocaleString("en"), last];
  const row = element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  row.onclick = (event) => {
    choose(finding);
    const isByKeyboard = event.detail === 0;
    if (isByKeyboard) find("#detail .sense")?.focus();
  };
  onKeys(button, { ArrowUp: () => goToWord(finding, -1), ArrowDown: () => goToWord(finding, 1) });
  return row;
}

function goToWord(from, step) {
  const finding = shownWords[shownWords.indexOf(from) + step] ?? from;
  if (!finding) return;
  if (finding !== chosen) choose(finding);
  find("button", finding.row).focus();
}

const isWordSought = (finding) => finding.names.some((name) => name.includes(query));
const isExampleSought = (example) => example.text.includes(query) || folded(labels.senseOf(example)).includes(query);

function drawWords() {
  shownWords = lists.flatMap(({ findings, body }) => {
    const shown = findings.filter((each) => isWordSought(each) || each.examples.some(isExampleSought)).sort(wordOrder);
    body.replaceChildren(...body.querySelectorAll(".list-heading"), ...shown.map((each) => each.row));
    body.hidden = !shown.length;
    return shown;
  });
  find("#nothing").hidden = shownWords.length > 0 || findings.length === 0;
}

function choose(finding) {
  if (chosen) chosen.row.ariaCurrent = "false";
  chosen = finding;
  find("#detail").replaceChildren();
  if (!finding) return;
  finding.row.ariaCurrent = "true";
  history.replaceState(finding.word, "");
  // Settled now, so that a row that was found by its label stays while it is renamed.
  const sought = new Set(isWordSought(finding) ? finding.examples : finding.examples.filter(isExampleSought));
  const isMatch = (example) => sought.has(example);
  const cards = finding.sections
    .filter((each) => each.examples.some(isMatch))
    .map((each) => new GroupCard(each, isMatch, () => showLabels([finding])));
  cards.forEach(({ field }, index) =>
    onKeys(field, {
      Enter: () => (cards[index + 1] ? cards[index + 1].field.focus() : goToWord(finding, 1)),
      Escape: () => goToWord(finding, 0),
    }),
  );
  find("#detail").append(overview(finding), ...cards.map(({ card }) => card));
  find("#detail").scrollTop = 0;
}

function factsOf(finding) {
  const values = { unusual: finding.unusual, uses: usesOf(finding.uses), against: usesOf(finding.against_uses ?? 0) };
  if (report.isComparison) return format(_("{uses} in A (dots), and {against} in B (rings)."), values);
  if (finding.known) return format(_("{unusual} of {uses} are unlike its known uses."), values);
  return format(_("{uses}. The model has no known uses of this word to compare them with."), values);
}

function overview(finding) {
  const card = fromTemplate("word-template");
  find("h2", card).append(finding.word);
  find(".facts", card).append(factsOf(finding));
  const known = finding.known_points.length ? [{ title: _("Known uses"), hue: "hue-known" }] : [];
  const legend = [...known, ...finding.sections].map((each) => element("li", { className: each.hue }, each.title));
  find(".legend", card).append(...legend);
  drawPlot(finding, find("svg", card), find("figcaption", card));
  return card;
}

function showLabels(changed) {
  for (const { row, examples } of changed) row.classList.toggle("named", examples.some((each) => labels.senseOf(each)));
  const { rows } = labels;
  const number = rows.length;
  const elsewhere = rows.filter((row) => !reportedKeys.has(Labels.keyOf(row))).length;
  const counts = [format(ngettext("{number} example labelled", "{number} examples labelled", number), { number })];
  if (elsewhere) counts.push(format(_("({number} not in this report)"), { number: elsewhere }));
  find("#labelled").textContent = number ? counts.join(" ") : "";
  find("#save").disabled = !number;
  find("#clear").disabled = labels.isEmpty;
  find("#at-risk").hidden = !labels.isAtRisk;
}

function redraw() {
  showLabels(findings);
  drawWords();
  choose(shownWords.includes(chosen) ? chosen : shownWords[0]);
}

async function openSheet(file) {
  const rows = rowsOfSheet(await file.arrayBuffer());
  const differs = (row) => labels.of(row) && labels.senseOf(row) !== row.sense;
  const differing = new Set(rows.filter(differs));
  const question = _("{number} of its rows are labelled otherwise here. OK takes the file's labels, and Cancel keeps these.");
  const fileWins = !differing.size || confirm(format(question, { number: differing.size }));
  const taken = rows.filter((row) => fileWins || !differing.has(row));
  taken.forEach((row) => labels.change(row, { sense: row.sense, others: row.others, unticked: false }));
  redraw();
  const message = ngettext("Took {number} label from {file}.", "Took {number} labels from {file}.", taken.length);
  return format(message, { number: taken.length, file: file.name });
}

find("#open").onclick = () => find("#sheet").click();
find("#sheet").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const failure = (error) => format(_("{file} was not opened. {cause}"), { file: file.name, cause: error.message });
  find("#notice").textContent = await openSheet(file).catch(failure);
  target.value = ""; // Otherwise the same file could not be chosen again.
};
find("#save").onclick = () => {
  const href = URL.createObjectURL(new Blob([sheetOf(labels.rows)], { type: "text/csv" }));
  element("a", { href, download: "labels.csv" }).click();
};
find("#clear").onclick = () => {
  if (!confirm(_("Remove all of this corpus's labels from the browser? Saved files stay as they are."))) return;
  labels.clear();
  redraw();
};
onTyped(find("#search"), () => {
  query = folded(find("#search").value.trim());
  drawWords();
  choose(shownWords.find((each) => each.names.includes(query)) ?? shownWords.find(isWordSought) ?? shownWords[0]);
});
onKeys(find("#search"), { Enter: () => find("#detail .sense")?.focus(), ArrowDown: () => goToWord(chosen, 0) });
makeSortable(find("#words"), {}, ["score", "uses", "share", "against_uses"], (order) => {
  wordOrder = order;
  drawWords();
});
// Another tab changes one item after another, and one redrawing is enough for all of them.
let redrawing;
addEventListener("storage", ({ key }) => {
  if (!labels.reread(key)) return;
  clearTimeout(redrawing);
  redrawing = setTimeout(redraw, 50);
});
// A save is no reason to stop warning: a page cannot tell whether its download was blocked.
addEventListener("beforeunload", (event) => labels.isAtRisk && event.preventDefault());

lists.forEach((list) => list.findings.forEach(prepare));
const reportedKeys = new Set(findings.flatMap((finding) => finding.examples).map(Labels.keyOf));
chosen = findings.find((finding) => finding.word === history.state);
redraw();
