// The reader's work, which the browser keeps. An entry is a row of the sheet, and whether it is unticked.
//
// Each has an item of its own, so that two tabs do not overwrite each other. Its key is the sentence and
// not the place or the group, so that it outlasts an edit of the corpus and a new run.
class Labels {
  #prefix = `newsense:${report.corpus}:`;
  #entries = new Map();
  #unkept = new Set();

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

  // Whether closing the page would lose anything.
  get isAtRisk() {
    return this.#unkept.size > 0;
  }

  get isEmpty() {
    return this.#entries.size === 0;
  }

  get rows() {
    return [...this.#entries.values()].filter((entry) => entry.sense && !entry.unticked);
  }

  of(row) {
    return this.#entries.get(Labels.keyOf(row));
  }

  senseOf(row) {
    const entry = this.of(row);
    return entry && !entry.unticked ? entry.sense : "";
  }

  change(row, changes) {
    const { left, word, right, path, line, column } = row;
    const entry = { sense: "", ...this.of(row), left, word, right, path, line, column, ...changes };
    this.#put(Labels.keyOf(row), entry.sense || entry.unticked ? entry : null);
  }

  clear() {
    [...this.#entries.keys()].forEach((key) => this.#put(key, null));
  }

  // Takes over an item of the storage. Returns whether it belongs to this corpus.
  reread(name) {
    if (!name?.startsWith(this.#prefix)) return false;
    const [key, item] = [name.slice(this.#prefix.length), localStorage.getItem(name)];
    if (item) this.#entries.set(key, JSON.parse(item));
    else this.#entries.delete(key);
    return true;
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
