// The list of words, and the chosen word's page.

const lists = [
  { findings: report.findings, body: find("#words .known-words") },
  { findings: report.newWords, body: find("#words .new-words") },
];
const findings = lists.flatMap((list) => list.findings);
const sentence = (example) => example.left + example.word + example.right;
const usesOf = (number) => format(ngettext("{number} use", "{number} uses", number), { number });
const titled = (name, text) => format(_("{name}: {text}"), { name, text });

let query = "";
let wordOrder = (a, b) => a.rank - b.rank;
let shownWords = [];
let chosen = null;

function prepare(finding, index) {
  finding.rank = index + 1;
  finding.share = finding.unusual / finding.uses;
  finding.names = [finding.word, ...finding.spellings].map(folded);
  // From the counts, since a share that is rounded twice can differ from the list's.
  for (const group of finding.groups) {
    group.share = group.size / finding.uses;
    if (group.against) group.against.share = group.against.size / (finding.against_uses || 1);
  }
  finding.sections = finding.groups.map(report.isComparison ? comparedSection : section);
  if (finding.ordinary.length) {
    const title = titled(_("The rest"), usesOf(finding.uses - finding.unusual));
    const sides = [{ examples: finding.ordinary }];
    finding.sections.push({ title, sides, hue: "hue-ordinary", context_words: [], used_like: [], senses: [] });
  }
  for (const each of finding.sections) {
    each.examples = each.sides.flatMap((side) => side.examples);
    each.examples.forEach((example, rank) => Object.assign(example, { rank, text: folded(sentence(example)) }));
  }
  finding.examples = finding.sections.flatMap((each) => each.examples);
  finding.examples.forEach((example) => reportedExamples.set(Labels.keyOf(example), example));
  finding.row = wordRow(finding);
}

function extentOf({ size, share, documents }) {
  const message = ngettext("{uses} ({share}) in {number} document", "{uses} ({share}) in {number} documents", documents);
  return size ? format(message, { uses: usesOf(size), share: percent(share), number: documents }) : usesOf(0);
}

function section(group, index) {
  const name = group.scattered ? _("Scattered") : format(_("Group {number}"), { number: index + 1 });
  const hue = group.scattered ? "hue-scattered" : `hue-${index}`;
  return { ...group, title: titled(name, extentOf(group)), hue, sides: [group] };
}

function comparedSection(group, index) {
  const name = group.scattered ? _("The rest") : format(_("Group {number}"), { number: index + 1 });
  const sides = [group, group.against].map((side, number) => ({ ...side, caption: titled("AB"[number], extentOf(side)) }));
  const title = titled(name, format(_("{a} of A, {b} of B"), { a: percent(group.share), b: percent(group.against.share) }));
  return { ...group, title, hue: group.scattered ? "hue-ordinary" : `hue-${index}`, sides };
}

function wordRow(finding) {
  // Tab stops at the chosen word alone, and the arrows go to the others.
  const button = element("button", { type: "button", lang: "ja", tabIndex: -1 });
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

// A word that is the query comes before one that can only be spelt so: 開く may be written 空く.
function exactWords() {
  const typed = find("#search").value.trim();
  const tests = [(each) => each.word === typed, (each) => each.names[0] === query, (each) => each.names.includes(query)];
  return query ? [...new Set(tests.flatMap((test) => findings.filter(test)))] : [];
}

function drawWord({ row, word, spellings, names }) {
  const button = find("button", row);
  button.replaceChildren(...withMatches([word], query)[0]);
  const spelling = !names[0].includes(query) && spellings.find((each) => folded(each).includes(query));
  const why = spelling ? [element("span", { className: "spelling", lang: "ja" }, ...withMatches([spelling], query)[0])] : [];
  find(".spelling", row)?.remove();
  button.after(...why);
}

function drawWords() {
  const exact = exactWords();
  const isListed = (each) => !exact.includes(each) && (isWordSought(each) || each.examples.some(isExampleSought));
  const parts = lists.map(({ findings, body }) => ({ shown: findings.filter(isListed).sort(wordOrder), body }));
  shownWords = [{ shown: exact, body: find("#words .exact-words") }, ...parts].flatMap(({ shown, body }) => {
    body.replaceChildren(...body.querySelectorAll(".list-heading"), ...shown.map((each) => each.row));
    body.hidden = !shown.length;
    return shown;
  });
  shownWords.forEach(drawWord);
  find("#nothing").hidden = shownWords.length > 0 || findings.length === 0;
}

function choose(finding) {
  for (const each of findings) {
    each.row.ariaCurrent = String(each === finding);
    find("button", each.row).tabIndex = each === (finding ?? shownWords[0]) ? 0 : -1;
  }
  chosen = finding;
  if (findings.length) find("#detail").replaceChildren();
  if (!finding) return;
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
  showWork();
}

function redraw(wanted = chosen) {
  showLabels(findings);
  drawWords();
  choose(shownWords.includes(wanted) ? wanted : shownWords[0]);
}

onTyped(find("#search"), () => {
  query = folded(find("#search").value.trim());
  drawWords();
  // An emptied search leaves the reader at the word that it found.
  choose((query ? shownWords.find(isWordSought) : chosen) ?? shownWords[0]);
  chosen?.row.scrollIntoView({ block: "nearest" });
});
onKeys(find("#search"), { Enter: () => find("#detail .sense")?.focus(), ArrowDown: () => goToWord(chosen, 0) });
makeSortable(find("#words"), { word: (each) => each.reading || each.word }, ["score", "uses", "share", "against_uses"], (order) => {
  wordOrder = order;
  drawWords();
});

lists.forEach((list) => list.findings.forEach(prepare));
redraw(findings.find((finding) => finding.word === history.state));
