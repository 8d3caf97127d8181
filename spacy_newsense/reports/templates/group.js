// One group of uses, and the field that names their sense. A name reaches only the rows that are on show.

const FOLDED_ROWS = 6;
const EXAMPLE_KEYS = { left: (example) => [...example.left].reverse().join(""), place };

class GroupCard {
  #section;
  #isMatch;
  #onChange;
  #named; // The rows that follow the field. Others have another sense, or were hidden when it was filled in.
  #tables;

  constructor(section, isMatch, onChange) {
    [this.#section, this.#isMatch, this.#onChange] = [section, isMatch, onChange];
    this.card = fromTemplate("group-template");
    this.card.classList.add(section.hue);
    find("h3", this.card).append(section.title);
    this.#drawWords(".used-like", section.used_like);
    this.#drawWords(".context", section.context_words);
    this.#drawSenses();

    this.field = find(".sense", this.card);
    const name = (this.field.value = commonestSense(this.#matching));
    this.#named = new Set(this.#matching.filter((example) => (labels.of(example)?.sense ?? "") === name));
    onTyped(this.field, () => this.#rename());
    find(".more", this.card).onclick = () => {
      section.unfolded = !section.unfolded;
      this.#draw();
    };
    find(".hidden-rows button", this.card).onclick = () => {
      this.#isMatch = () => true;
      section.unfolded = true;
      this.#draw();
    };
    find(".tick-all", this.card).onclick = () => {
      this.#unlabelled.forEach((example) => this.#tick(example, true));
      section.unfolded = true;
      this.#draw();
      this.field.focus();
    };
    this.#tables = section.sides.map((side) => this.#table(side));
    this.#draw();
  }

  get #name() {
    return this.field.value.trim();
  }

  get #matching() {
    return this.#section.examples.filter(this.#isMatch);
  }

  get #unlabelled() {
    return this.#matching.filter((example) => !labels.senseOf(example) && !labels.of(example)?.unticked);
  }

  #rename() {
    this.#named.forEach((example) => labels.change(example, { sense: this.#name }));
    this.#section.unfolded = true;
    this.#onChange();
    this.#draw();
  }

  #tick(example, isTicked) {
    this.#named.add(example);
    labels.change(example, { sense: this.#name, unticked: !isTicked });
    this.#onChange();
  }

  #drawWords(selector, words) {
    find(selector, this.card).hidden = !words.length;
    find(`${selector} ul`, this.card).append(...words.map((word) => element("li", {}, word)));
  }

  #drawSenses() {
    const [details, { senses }] = [find(".dictionary", this.card), this.#section];
    details.hidden = !senses.length;
    if (!senses.length) return;
    const number = senses.length;
    const summary = ngettext("Nearest of {number} dictionary sense: {gloss}", "Nearest of {number} dictionary senses: {gloss}", number);
    find("summary", details).append(format(summary, { number, gloss: senses[0].gloss }));
    for (const { sense, gloss, probability } of senses) {
      const pick = element("button", { type: "button", lang: "ja", title: _("Use as this group's sense") }, sense);
      pick.onclick = () => {
        this.field.value = sense;
        this.#rename();
      };
      find("ol", details).append(element("li", {}, pick, ` ${gloss} (${percent(probability)})`));
    }
  }

  #table(side) {
    const [table, examples] = [fromTemplate("concordance-template"), [...side.examples]];
    find("caption", table).append(side.caption ?? "");
    find(".sides", this.card).append(table);
    makeSortable(table, EXAMPLE_KEYS, [], (order) => {
      examples.sort(order);
      this.#draw();
    });
    return { table, examples };
  }

  #draw() {
    const { examples: all, unfolded } = this.#section;
    let canFold = false;
    for (const { table, examples } of this.#tables) {
      const matching = examples.filter(this.#isMatch);
      const shown = unfolded ? matching : matching.slice(0, FOLDED_ROWS);
      find("tbody", table).replaceChildren(...shown.map((example) => this.#row(example)));
      find("thead", table).hidden = !shown.length;
      canFold ||= matching.length > FOLDED_ROWS;
    }
    const number = this.#matching.length;
    const more = find(".more", this.card);
    more.hidden = !canFold;
    more.textContent = unfolded ? _("Show fewer") : format(_("Show all {number} examples"), { number });

    const hidden = all.length - number;
    const note = ngettext("The search hides {number} row, which this name does not reach.", "The search hides {number} rows, which this name does not reach.", hidden);
    find(".hidden-rows", this.card).hidden = !hidden;
    find(".hidden-rows span", this.card).textContent = format(note, { number: hidden });
    this.#offerTheRest();
  }

  #offerTheRest() {
    const number = this.#name ? this.#unlabelled.length : 0;
    const offer = ngettext("Label the other {number} row too", "Label the other {number} rows too", number);
    Object.assign(find(".tick-all", this.card), { hidden: !number, textContent: format(offer, { number }) });
  }

  #row(example) {
    const tick = element("input", { type: "checkbox", ariaLabel: _("Label this example") });
    const label = element("b", { className: "label", lang: "ja" });
    const show = () => {
      label.textContent = labels.senseOf(example);
      tick.checked = Boolean(label.textContent) || (this.#named.has(example) && !labels.of(example)?.unticked);
    };
    tick.onchange = () => {
      this.#tick(example, tick.checked);
      this.#offerTheRest();
      show();
    };
    show();
    const text = (value) => element("bdi", { dir: "ltr", lang: "ja" }, value);
    const cell = (className, ...children) => element("td", { className }, ...children);
    return element(
      "tr",
      {},
      cell("keep", tick),
      ...["left", "word", "right"].map((name) => cell(name, text(example[name]))),
      cell("place", label, text(example.path), text(`:${example.line}:${example.column}`), example.repeats > 1 ? ` ×${example.repeats}` : ""),
    );
  }
}

// Unticked rows keep the name too, so that it is not lost when all of a group's rows are unticked.
function commonestSense(examples) {
  const counts = new Map([["", 0]]);
  for (const { sense, unticked } of examples.map((example) => labels.of(example) ?? {})) {
    if (sense) counts.set(sense, (counts.get(sense) ?? 0) + (unticked ? 0.001 : 1));
  }
  return [...counts].sort((a, b) => b[1] - a[1])[0][0];
}
