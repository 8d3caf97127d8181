// The text as entries under furigana, and the panel that explains one of them.

// JMdict's commonest codes. The others are shown as they are.
const TAGS = {
  abbr: _("abbreviation"), arch: _("archaic"), col: _("colloquial"), comp: _("computing"), dated: _("dated"),
  derog: _("derogatory"), fam: _("familiar"), form: _("formal"), hon: _("honorific"), hum: _("humble"),
  id: _("idiom"), "net-sl": _("internet slang"), obs: _("obsolete"), "on-mim": _("mimetic"), pol: _("polite"),
  rare: _("rare"), sl: _("slang"), uk: _("usually in kana"), vulg: _("vulgar"), yoji: _("four-character idiom"),
};
const KINDS = { compound: _("compound"), grammar: _("grammar"), expression: _("expression") };

const spans = []; // One for each entry of the text, in order.
const usesOf = new Map(); // A span's own use, and then those of the words in it.
let current = null;

function drawParagraph(paragraph, text, slice) {
  let [at, next] = [0, 0];
  const upTo = (end = Infinity) => {
    const nodes = [];
    for (; paragraph.furigana[next]?.[0] < end; next++) {
      const [start, stop, kana] = paragraph.furigana[next];
      nodes.push(...slice(at, start), element("ruby", {}, ...slice(start, stop), element("rt", {}, kana)));
      at = stop;
    }
    nodes.push(...slice(at, end === Infinity ? undefined : end));
    at = end;
    return nodes;
  };
  for (const [start, end, ...uses] of paragraph.entries) {
    text.append(...upTo(start));
    const span = element("span", { className: "entry" }, ...upTo(end));
    if (report.senses[uses[0][0]].kind === "expression") span.classList.add("expression");
    if (uses.some(([, , isNew]) => isNew)) span.classList.add("new");
    usesOf.set(span, uses);
    spans.push(span);
    text.append(span);
  }
  text.append(...upTo());
}

function glossOf({ gloss, tags }) {
  const chips = tags.map((tag) => element("span", { className: "tag" }, TAGS[tag] ?? tag));
  return [...chips, element("span", { lang: "en" }, gloss)];
}

function articleOf([number, confidence, isNew], index) {
  const use = report.senses[number];
  const heading = element("h2", { lang: "ja" }, use.headword);
  if (use.reading && use.reading !== use.headword) heading.append(element("span", { className: "reading" }, use.reading));
  const article = element("article", {}, heading);
  if (KINDS[use.kind]) article.append(element("span", { className: "tag" }, KINDS[use.kind]));
  if (isNew) article.append(element("p", { className: "new" }, _("This use is unlike the word's known uses, and may be a new sense.")));
  const listed = report.entries[use.entry] ?? [];
  const chosen = listed[use.place] ?? use;
  if (chosen.gloss) {
    const sure = element("span", { className: "note" }, format(_("Confidence {share}"), { share: percent(confidence / 100) }));
    // That of a word inside an expression is the chance that it is meant literally, which would mislead.
    article.append(element("p", { className: "chosen" }, ...glossOf(chosen), index ? "" : sure));
  }
  const others = listed.flatMap((sense, place) => (sense === chosen ? [] : element("li", { value: place + 1 }, ...glossOf(sense))));
  if (others.length) {
    const summary = format(ngettext("{number} other sense", "{number} other senses", others.length), { number: others.length });
    article.append(element("details", { open: !index }, element("summary", {}, summary), element("ol", {}, ...others)));
  }
  return article;
}

function explain(span) {
  find("#entry").replaceChildren(...(usesOf.get(span) ?? []).map(articleOf));
  find("#hint").hidden = Boolean(span);
  find("#close").hidden = !span;
  find("aside").scrollTop = 0;
}

// Tab stops at one word alone, and the arrows go on from there.
let tabStop;
function choose(span) {
  current?.classList.remove("current");
  current = span;
  explain(span);
  if (!span) return;
  span.classList.add("current");
  span.tabIndex = 0;
  span.focus({ preventScroll: true });
  if (tabStop !== span) tabStop.removeAttribute("tabindex");
  tabStop = span;
  span.scrollIntoView({ block: "nearest" });
}

const step = (by) => choose(spans[spans.indexOf(tabStop) + by] ?? tabStop);

function stepParagraph(by) {
  let index = spans.indexOf(tabStop);
  while (spans[index]?.parentElement === tabStop.parentElement) index += by;
  choose(spans[index]?.parentElement.querySelector(".entry") ?? tabStop);
}

drawFiles(drawParagraph);
const main = find("main");
const countOf = (name) => main.querySelectorAll(`.entry.${name}`).length.toLocaleString("en");
find("#expressions").textContent = countOf("expression");
find("#new-senses").textContent = countOf("new");
const showFurigana = () => main.classList.toggle("plain", !find("#furigana").checked);
find("#furigana").onchange = showFurigana;
addEventListener("pageshow", showFurigana); // A browser may restore the box on a reload.

if (spans.length) {
  [tabStop] = spans;
  tabStop.tabIndex = 0;
  main.onclick = ({ target }) => choose(target.closest(".entry"));
  main.addEventListener("focusin", ({ target }) => usesOf.has(target) && target !== current && choose(target));
  // A hover only previews: away from any word, the panel goes back to the one that was chosen.
  let pointedAt = null;
  const point = (span) => {
    if (span !== pointedAt && (span ?? current)) explain(span ?? current);
    pointedAt = span;
  };
  // Not `pointerover`, which also fires when the keyboard scrolls the text under a resting pointer.
  main.onpointermove = ({ target, pointerType }) => pointerType === "touch" || point(target.closest(".entry"));
  main.onpointerleave = () => point(null);
  find("#close").onclick = () => choose(null);
  onKeys(main, {
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    ArrowUp: () => stepParagraph(-1),
    ArrowDown: () => stepParagraph(1),
    Enter: () => step(0),
    Escape: () => choose(null),
  });
}
