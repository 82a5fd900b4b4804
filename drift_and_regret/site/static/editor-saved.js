// One cell's edits and their history, kept in the reader's browser.
import { PREFIX, parse, storage, storedText, versions } from "./storage.js";

const LONGEST_HISTORY = 20;
let persisting;

export class Saved {
  #name;
  #historyKey;
  #unstored = null; // a history that the browser would not take; it lasts until the page closes
  #code = null; // what the store holds, as far as we know
  #unreadable = null;
  trouble = ""; // a sentence for the reader, if edits are not safe

  // `changedElsewhere` receives the code that another tab stored, or null after a reset there.
  constructor(name, changedElsewhere) {
    this.#name = name;
    this.key = `${PREFIX}code:${name}`;
    this.#historyKey = `${PREFIX}history:${name}`;
    if (!changedElsewhere) return;
    addEventListener("storage", ({ key }) => {
      if (key === this.key || key === this.#historyKey) changedElsewhere(this.load());
    });
  }

  get earlier() {
    return this.#unstored ?? versions(this.#name);
  }

  remember(code) {
    this.#keep([{ code, saved: new Date() }, ...this.#besides(code)].slice(0, LONGEST_HISTORY));
  }

  // Takes the latest other code from the history. The present one goes to the back, to come round again.
  stepBack(code) {
    const [latest, ...rest] = this.#besides(code);
    const present = this.earlier.find((each) => each.code === code) ?? { code, saved: new Date() };
    this.#keep([latest, ...rest, ...(code === null ? [] : [present])]);
    return latest;
  }

  #besides(code) {
    return this.earlier.filter((each) => each.code !== code);
  }

  #keep(history) {
    this.#unstored = null;
    try {
      storage().setItem(this.#historyKey, JSON.stringify(history));
    } catch {
      this.#unstored = history;
    }
  }

  load() {
    let text = null;
    try {
      text = storedText(this.#name);
    } catch {
      this.trouble = "This browser does not let the page save your edits.";
    }
    this.#code = parse(text)?.code ?? null;
    this.#unreadable = this.#code === null ? text : null;
    if (this.#unreadable) {
      this.trouble = "This copy of the book cannot read your earlier edit, and has kept it aside.";
    }
    return this.#code;
  }

  // null forgets the edits, so that a later edition's starter can show.
  store(code, saved = new Date()) {
    if (code !== this.#code) this.#write(code, saved);
    dispatchEvent(new Event("work-changed"));
  }

  #write(code, saved) {
    persisting ??= navigator.storage?.persist?.().catch(() => false);
    try {
      if (code === null || this.#unstored) this.#keep(this.earlier);
      if (this.#unstored) throw new Error("The stored code must not go until its history is safe.");
      if (this.#unreadable) storage().setItem(`${this.key}:unreadable`, this.#unreadable);
      if (code === null) storage().removeItem(this.key);
      else storage().setItem(this.key, JSON.stringify({ version: 1, code, saved }));
      this.#code = code;
      this.#unreadable = null;
      this.trouble = "";
    } catch {
      this.trouble = "This browser did not save your edits, so copy them before you leave.";
    }
  }
}
