// The box for a written answer: Markdown, with a preview. It is kept as a cell's code is.
import { byName } from "./catalogue.js";
import { Saved } from "./editor-saved.js";
import { opened } from "./edits.js";
import { setProse } from "./prose.js";
import { make } from "./sharing.js";

const HINT = "Markdown, with formulas between dollar signs.";

export function open(place, wanted) {
  const { name } = place.dataset;
  if (!opened.has(name)) opened.set(name, new Answer(place));
  if (wanted) opened.get(name).view.focus();
}

class Answer {
  constructor(place) {
    this.book = byName.get(place.dataset.name);
    this.saved = new Saved(this.book.name, (text) => this.#show(text ?? this.book.code));
    // A browser's spelling check may send what is typed to its maker.
    this.box = make("textarea", { ariaLabel: `Your answer: ${this.book.title}. ${HINT}`, spellcheck: false });
    this.box.oninput = () => this.#changed();
    this.box.onkeydown = (event) => event.stopPropagation(); // the theme has keys of its own
    this.view = { code: () => this.box.value, focus: () => this.box.focus() };
    this.preview = make("div", { className: "written-preview", tabIndex: 0, role: "group", ariaLabel: "Preview" });
    this.earlier = make("button", { type: "button", textContent: "Earlier answer", onclick: () => this.#stepBack() });
    this.status = make("span", { className: "editor-status", role: "status" });
    const bar = make("div", { className: "editor-bar" });
    bar.append(this.status, this.earlier);
    place.replaceChildren(this.box, bar, this.preview);
    this.#show(this.saved.load() ?? this.book.code);
  }

  #edit() {
    return this.box.value === this.book.code ? null : this.box.value;
  }

  #show(text) {
    if (this.box.value !== text) this.box.value = text;
    this.box.rows = Math.min(Math.max(text.split("\n").length + 1, 4), 24);
    this.earlier.hidden = this.saved.earlier.every(({ code }) => code === text);
    this.status.textContent = this.saved.trouble || (this.#edit() === null ? HINT : `Saved in this browser. ${HINT}`);
    setProse(this.preview, text);
    this.preview.hidden = !text.trim();
  }

  #changed() {
    // Selecting all and pressing a key is this box's Reset.
    const before = this.saved.load() ?? "";
    if (before.length > 40 && this.box.value.length < before.length / 4) this.saved.remember(before);
    this.saved.store(this.#edit());
    this.#show(this.box.value);
  }

  #stepBack() {
    this.box.value = this.saved.stepBack(this.#edit()).code;
    this.saved.store(this.#edit());
    this.#show(this.box.value);
    this.box.focus();
  }
}
