// One group of uses, and the field that names their sense. A name reaches only the rows that are on show,
// and replaces a label only where the field showed that label.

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
    this.#followWhatIsLeft();
    let typing = {};
    this.field.onfocus = () => (typing = {});
    onTyped(this.field, () => this.#rename(typing));
    find(".more", this.card).onclick = () => {
      section.unfolded = !section.unfolded;
      this.#draw();
    };
    find(".hidden-rows button", this.card).onclick = () => {
      this.#isMatch = () => true;
      section.unfolded = true;
      this.#followWhatIsLeft();
      this.#draw();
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

  // The senses on show, each with its rows.
  get #senses() {
    const senses = new Map();
    for (const example of this.#matching.filter((each) => labels.senseOf(each))) {
      senses.set(labels.senseOf(example), [...(senses.get(labels.senseOf(example)) ?? []), example]);
    }
    return senses;
  }

  // The field has the group's name if all rows share one. Otherwise it is for the rows that have none.
  #followWhatIsLeft() {
    // Unticked rows keep the name too, so that it is not lost when all of them are unticked.
    const kept = this.#matching.map((example) => labels.of(example)?.sense).filter(Boolean);
    const names = new Set(this.#senses.size ? this.#senses.keys() : kept);
    this.#follow(names.size === 1 && !this.#unlabelled.length ? [...names][0] : "");
  }

  #follow(name) {
    this.field.value = name;
    const follows = (example) => labels.senseOf(example) === name || labels.of(example)?.unticked;
    this.#named = new Set(this.#matching.filter(follows));
  }

  #rename(cause) {
    labels.beginStep(cause);
    this.#named.forEach((example) => labels.change(example, { sense: this.#name }));
    this.#section.unfolded = true;
    this.#onChange();
    this.#draw();
  }

  #tick(example, isTicked) {
    const sense = (isTicked && this.#name) || (labels.of(example)?.sense ?? "");
    if (sense === this.#name) this.#named.add(example);
    else this.#named.delete(example);
    labels.beginStep();
    labels.change(example, { sense, unticked: !isTicked });
    this.#onChange();
  }

  #drawWords(selector, words) {
    find(selector, this.card).hidden = !words.length;
    find(`${selector} ul`, this.card).append(...words.map((word) => element("li", {}, word)));
  }

  #drawSenses() {
    const [details, { senses }] = [find(".dictionary", this.card), this.#section];
    const [listing, isListed] = [find(".listing", this.card), this.#section.in_dictionary];
    listing.hidden = isListed === undefined;
    listing.textContent = isListed ? _("JMdict seems to have this sense.") : _("JMdict seems to lack this sense.");
    details.hidden = !senses.length;
    if (!senses.length) return;
    const number = senses.length;
    const summary = ngettext("Nearest of {number} dictionary sense: {gloss}", "Nearest of {number} dictionary senses: {gloss}", number);
    find("summary", details).append(format(summary, { number, gloss: senses[0].gloss }));
    for (const { sense, gloss, probability } of senses) {
      const pick = element("button", { type: "button", className: "link", lang: "ja", title: _("Use as this group's sense") }, sense);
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
    this.#drawNames();
  }

  // Where the rows differ, each sense is listed with what can be done to it.
  #drawNames() {
    const [senses, number] = [this.#senses, this.#unlabelled.length];
    const rest = ngettext("Name the other {number} row", "Name the other {number} rows", number);
    this.field.placeholder = senses.size && number ? format(rest, { number }) : _("Name this sense");
    const offer = format(ngettext("Label the other {number} row too", "Label the other {number} rows too", number), { number });
    const button = (text, act) => {
      const onclick = () => {
        act();
        this.#draw();
        this.field.focus();
        this.field.select();
      };
      return element("button", { type: "button", className: "link", onclick }, text);
    };
    const items = [...senses].map(([sense, { length }]) => {
      const count = format(ngettext("{number} row", "{number} rows", length), { number: length });
      const item = element("li", {}, element("b", { lang: "ja" }, sense), ` ${count}`);
      const spread = () => {
        this.#named = new Set([...senses.get(sense), ...this.#unlabelled]);
        this.field.value = sense;
        this.#rename();
      };
      if (number) item.append(button(offer, spread));
      if (sense !== this.#name) item.append(button(_("Rename"), () => this.#follow(sense)));
      return item;
    });
    const isAllOne = !number && senses.size === 1 && senses.has(this.#name);
    find(".names", this.card).replaceChildren(...(isAllOne ? [] : items));
  }

  #row(example) {
    const tick = element("input", { type: "checkbox", ariaLabel: _("Label this example") });
    const label = element("b", { className: "label", lang: "ja" });
    const show = () => {
      const sense = labels.senseOf(example);
      label.replaceChildren(...withMatches([sense], query)[0]);
      label.classList.toggle("unsaved", Boolean(sense) && labels.of(example).saved !== sense);
      tick.checked = Boolean(sense) || (this.#named.has(example) && !labels.of(example)?.unticked);
    };
    tick.onchange = () => {
      this.#tick(example, tick.checked);
      this.#drawNames();
      show();
    };
    show();
    return concordanceRow(example, tick, label);
  }
}

function concordanceRow(example, control, label) {
  const text = (...children) => element("bdi", { dir: "ltr", lang: "ja" }, ...children);
  const cell = (className, ...children) => element("td", { className }, ...children);
  const names = ["left", "word", "right"];
  const parts = withMatches(names.map((name) => example[name]), query);
  // A sheet need not have places.
  const where = example.path ? [text(example.path), text(`:${example.line ?? ""}:${example.column ?? ""}`)] : [];
  if (example.repeats > 1) {
    where.push(element("span", { className: "repeats" }, format(_("{number} uses in this phrase"), { number: example.repeats })));
  }
  const cells = names.map((name, index) => cell(name, text(...parts[index])));
  return element("tr", {}, cell("keep", control), ...cells, cell("place", label, ...where));
}
