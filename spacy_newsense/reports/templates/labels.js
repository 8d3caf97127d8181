// The reader's work, which the browser keeps. An entry is a row of the sheet, whether it is unticked, and
// the sense with which it was last `saved` in a file.
//
// Each has an item of its own, so that two tabs do not overwrite each other. Its key is the sentence and
// not the place or the group, so that it outlasts an edit of the corpus and a new run.
class Labels {
  #prefix = `newsense:${report.corpus}:`;
  #entries = new Map();
  #unkept = new Set();
  #steps = []; // For each step that can be undone, the entries as they were before it.
  #step = {};

  constructor() {
    try {
      Object.keys(localStorage).forEach((name) => this.reread(name));
    } catch {
      // Storage is turned off. The first change will say so.
    }
  }

  static keyOf(row) {
    return [row.left, row.word, row.right].map((text) => text.normalize("NFKC").replace(/\s/g, "")).join("\t");
  }

  // Whether the storage has refused anything.
  get isAtRisk() {
    return this.#unkept.size > 0;
  }

  get isEmpty() {
    return this.#entries.size === 0;
  }

  get rows() {
    return [...this.#entries.values()].filter((entry) => entry.sense && !entry.unticked);
  }

  get unsavedRows() {
    return this.rows.filter((entry) => entry.sense !== entry.saved);
  }

  get canUndo() {
    return this.#steps.length > 0;
  }

  of(row) {
    return this.#entries.get(Labels.keyOf(row));
  }

  senseOf(row) {
    const entry = this.of(row);
    return entry && !entry.unticked ? entry.sense : "";
  }

  // The changes from here on are undone together. A step goes on while the same `cause` is given, as in typing.
  beginStep(cause = {}) {
    if (this.#step.cause !== cause) this.#step = { cause, before: new Map() };
  }

  // Returns the rows that it has put back.
  undo() {
    const before = [...this.#steps.pop()];
    const rows = before.map(([key, entry]) => entry ?? this.#entries.get(key)).filter(Boolean);
    before.forEach(([key, entry]) => this.#put(key, entry));
    this.beginStep();
    return rows;
  }

  markSaved() {
    this.unsavedRows.forEach((entry) => this.#put(Labels.keyOf(entry), { ...entry, saved: entry.sense }));
    this.beginStep();
  }

  change(row, changes) {
    const { left, word, right, path, line, column } = row;
    const entry = { sense: "", ...this.of(row), left, word, right, path, line, column, ...changes };
    this.#edit(Labels.keyOf(row), entry.sense || entry.unticked ? entry : null);
  }

  clear() {
    [...this.#entries.keys()].forEach((key) => this.#edit(key, null));
  }

  // Takes over an item of the storage. Returns whether it belongs to this corpus.
  reread(name) {
    if (!name?.startsWith(this.#prefix)) return false;
    const [key, item] = [name.slice(this.#prefix.length), localStorage.getItem(name)];
    if (item) this.#entries.set(key, JSON.parse(item));
    else this.#entries.delete(key);
    return true;
  }

  #edit(key, entry) {
    const { before } = this.#step;
    if (JSON.stringify(entry) === JSON.stringify(this.#entries.get(key) ?? null)) return;
    if (!before.size) this.#steps.push(before);
    if (!before.has(key)) before.set(key, this.#entries.get(key));
    this.#put(key, entry);
  }

  #put(key, entry) {
    if (entry) this.#entries.set(key, entry);
    else this.#entries.delete(key);
    this.#unkept.delete(key);
    try {
      if (entry) localStorage.setItem(this.#prefix + key, JSON.stringify(entry));
      else localStorage.removeItem(this.#prefix + key);
    } catch {
      if (entry) this.#unkept.add(key);
    }
  }
}

const labels = new Labels();
