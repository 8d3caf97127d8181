// The state of the reader's work, and the buttons that open, save, undo and clear it.

const reportedExamples = new Map(); // By the key that their labels have.
const rowsElsewhere = () => labels.rows.filter((row) => !reportedExamples.has(Labels.keyOf(row)));
const tell = (message) => (find("#notice").textContent = message);

function showWork() {
  const [number, elsewhere, unsaved] = [labels.rows.length, rowsElsewhere().length, labels.unsavedRows.length];
  const count = format(ngettext("{number} example labelled", "{number} examples labelled", number), { number });
  find("#labelled").textContent = number ? count : "";
  showText(find("#elsewhere"), elsewhere && format(_("({number} not in this report)"), { number: elsewhere }));
  showText(find("#unsaved"), unsaved && format(_("{number} not yet in a file"), { number: unsaved }));
  find("#save").disabled = !number;
  find("#undo").disabled = !labels.canUndo;
  find("#clear").disabled = labels.isEmpty;
  find("#at-risk").hidden = !labels.isAtRisk;
}

// Labels from another corpus's sheet, or of sentences that a new run no longer lists.
function showElsewhere() {
  choose(null);
  const rows = rowsElsewhere();
  if (!rows.length) return redraw();
  const card = fromTemplate("elsewhere-template");
  const remove = (some) => {
    labels.beginStep();
    some.forEach((row) => labels.change(row, { sense: "" }));
    showWork();
    const { scrollTop } = find("#detail");
    showElsewhere();
    const buttons = document.querySelectorAll(".elsewhere td button");
    buttons[Math.min(rows.indexOf(some[0]), buttons.length - 1)]?.focus();
    find("#detail").scrollTop = scrollTop;
  };
  find(".remove-all", card).onclick = () => remove(rows);
  for (const row of rows) {
    const button = element("button", { type: "button", className: "link", ariaLabel: _("Remove this label") }, "✕");
    button.onclick = () => remove([row]);
    find("tbody", card).append(concordanceRow(row, button, element("b", { className: "label", lang: "ja" }, row.sense)));
  }
  find("#detail").append(card);
}

async function openSheet(file) {
  const rows = rowsOfSheet(await file.arrayBuffer());
  const differs = (row) => labels.of(row) && labels.senseOf(row) !== row.sense;
  const differing = new Set(rows.filter(differs));
  const question = _("{number} of its rows are labelled otherwise here. OK takes the file's labels, and Cancel keeps these.");
  const fileWins = !differing.size || confirm(format(question, { number: differing.size }));
  const taken = rows.filter((row) => fileWins || !differing.has(row));
  labels.beginStep();
  taken.forEach((row) => labels.change(row, { sense: row.sense, saved: row.sense, others: row.others, unticked: false }));
  redraw();
  if (taken.length && !taken.some((row) => reportedExamples.has(Labels.keyOf(row)))) showElsewhere();
  const message = ngettext("Took {number} label from {file}.", "Took {number} labels from {file}.", taken.length);
  return format(message, { number: taken.length, file: file.name });
}

function save() {
  // The corpus may have been edited since a label was given, so its place is the page's.
  const rows = labels.rows.map((row) => ({ ...row, ...reportedExamples.get(Labels.keyOf(row)) }));
  const href = URL.createObjectURL(new Blob([sheetOf(rows)], { type: "text/csv" }));
  element("a", { href, download: "labels.csv" }).click();
  labels.markSaved();
  document.querySelectorAll(".label.unsaved").forEach((label) => label.classList.remove("unsaved"));
  showWork();
  // A page cannot tell whether its download was blocked.
  tell(_("Sent labels.csv to your downloads. See that it has arrived."));
}

find("#open").onclick = () => find("#sheet").click();
find("#sheet").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const failure = (error) => format(_("{file} was not opened. {cause}"), { file: file.name, cause: error.message });
  tell(await openSheet(file).catch(failure));
  target.value = ""; // Otherwise the same file could not be chosen again.
};
find("#save").onclick = save;
find("#elsewhere").onclick = showElsewhere;
find("#undo").onclick = () => {
  const [rows, wasElsewhere] = [labels.undo(), find(".elsewhere")];
  const keys = new Set(rows.map(Labels.keyOf));
  redraw(shownWords.find((finding) => finding.examples.some((example) => keys.has(Labels.keyOf(example)))));
  if (wasElsewhere && !rows.some((row) => reportedExamples.has(Labels.keyOf(row)))) showElsewhere();
  tell(format(ngettext("Put {number} row back as it was.", "Put {number} rows back as they were.", rows.length), { number: rows.length }));
};
find("#clear").onclick = () => {
  if (!confirm(_("Remove all of this corpus's labels from the browser? Saved files stay as they are."))) return;
  labels.beginStep();
  labels.clear();
  redraw();
};
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return;
  // A text field has an undo of its own.
  const isTyping = event.target.matches("[type=text], [type=search]");
  const button = { s: find("#save"), z: !isTyping && find("#undo") }[event.key.toLowerCase()];
  if (!button || button.disabled) return;
  event.preventDefault();
  button.click();
});
// Another tab changes one item after another, and one redrawing is enough for all of them.
let redrawing;
addEventListener("storage", ({ key }) => {
  if (!labels.reread(key)) return;
  clearTimeout(redrawing);
  redrawing = setTimeout(() => redraw(), 50);
});
// A private window's storage goes when it closes, and a page cannot tell that it is in one.
addEventListener("beforeunload", (event) => (labels.isAtRisk || labels.unsavedRows.length) && event.preventDefault());
