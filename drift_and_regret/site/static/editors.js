// A cell that the reader has opened: its editor, its buttons, and its runs.
import { byName } from "./catalogue.js";
import { moved } from "./editor-figures.js";
import { Output } from "./editor-output.js";
import { PATIENCE, forgetEdits, run, stop, warm } from "./editor-python.js";
import { Saved } from "./editor-saved.js";
import { createView } from "./editor-view.js";
import { edits, opened } from "./edits.js";
import { make } from "./sharing.js";
import { isDownloaded } from "./storage.js";

const HINT = "Ctrl+Enter runs it. Esc, then Tab, leaves the editor.";
const SLOWER = 2.5; // than on a desktop
const SLOW = 5; // seconds

let running;

export function open(bar, wanted) {
  const { name } = bar.dataset;
  if (!opened.has(name)) opened.set(name, new Cell(bar));
  if (wanted) opened.get(name).view.focus();
}

const button = (textContent, onclick) => make("button", { type: "button", textContent, onclick });
const titled = (name) => `“${byName.get(name).title}”`;

class Cell {
  #turn = 0; // counts the runs, so that a stopped one cannot overwrite the next
  #ran = null; // the cells whose output is on show, as JSON, if that is not the book's
  #where;

  constructor(bar) {
    this.element = bar.closest(".cell");
    this.book = byName.get(bar.dataset.name);
    this.saved = new Saved(this.book.name, (code) => {
      this.view.replace(code ?? this.book.code);
      this.#idle();
    });
    const input = this.element.querySelector(".cell_input");
    this.onPaper = make("pre", { className: "editor-on-paper" }); // the editor draws only what is in view
    input.replaceChildren(this.onPaper);
    this.view = createView(input, {
      code: this.saved.load() ?? this.book.code,
      original: this.book.code,
      label: `Python code: ${this.book.title}. ${HINT}`,
      focused: warm,
      changed: () => this.#changed(),
      run: () => this.#run(),
    });
    this.runButton = button("Run", () => (running === this ? this.#stop() : this.#run()));
    this.resetButton = button("Reset", () => this.#reset());
    this.undoButton = button("Undo reset", () => this.#undo());
    this.progress = make("progress", { hidden: true, ariaLabel: "Progress" });
    this.status = make("span", { className: "editor-status", role: "status" });
    this.output = new Output();
    bar.className = "editor-bar";
    bar.replaceChildren(this.runButton, this.resetButton, this.undoButton, this.progress, this.status);
    bar.after(this.output.element);
    this.element.classList.add("editor");
    addEventListener("work-changed", () => this.#ran !== null && (this.#isStale() ? this.#idle() : this.#mark()));
    addEventListener("work-downloaded", () => this.element.dataset.state === "idle" && this.#idle());
    this.element.addEventListener("linked", () => this.#showBooks());
    const fold = this.element.querySelector("details.hide");
    if (fold) fold.open = true;
    this.#idle();
  }

  #say(state, words) {
    this.element.dataset.state = state;
    this.status.textContent = this.saved.trouble ? `${words} ${this.saved.trouble}` : words;
  }

  // This cell and those above it, as the reader has them.
  #notebook() {
    const [own, { cells }] = [edits(), this.book.chapter];
    const above = cells.slice(0, cells.indexOf(this.book) + 1).filter(({ written }) => !written);
    return above.map(({ name, code, solution, author }) => {
      const edit = own.get(name)?.code ?? code;
      return { name, code: edit, solution, author: edit === code ? author : "reader" };
    });
  }

  #isStale() {
    return this.#ran === null ? this.view.code() !== this.book.code : this.#ran !== JSON.stringify(this.#notebook());
  }

  #mark() {
    const code = this.view.code();
    const edited = code !== this.book.code;
    this.element.classList.toggle("editor-edited", edited);
    this.element.classList.toggle("editor-ran", this.#ran !== null);
    this.element.classList.toggle("editor-stale", this.#isStale());
    this.undoButton.hidden = this.saved.earlier.every((each) => each.code === code);
    this.undoButton.textContent = edited ? "Earlier code" : "Undo reset";
    this.onPaper.textContent = code;
    return edited;
  }

  #idle(words = this.#warning() || HINT) {
    let kept = isDownloaded() ? "Edited, and saved in this browser." : "Edited, and saved in this browser only.";
    if (this.saved.trouble) kept = "Edited.";
    const edited = this.#mark();
    if (running !== this) this.#say("idle", edited ? `${kept} ${words}` : words);
  }

  #warning() {
    const seconds = SLOWER * this.book.seconds;
    return seconds < SLOW ? "" : `This is slow: about ${SLOW * Math.round(seconds / SLOW)} s to run here.`;
  }

  #edit() {
    return this.view.code() === this.book.code ? null : this.view.code();
  }

  #changed() {
    this.saved.store(this.#edit());
    this.#idle();
  }

  #reset() {
    if (running === this) this.#stop();
    if (this.#edit() !== null) {
      this.saved.remember(this.#edit());
      if (!running) forgetEdits();
    }
    this.view.replace(this.book.code);
    this.#showBooks();
  }

  #undo() {
    const { code, saved } = this.saved.stepBack(this.#edit());
    this.view.replace(code);
    this.#idle(Date.parse(saved) ? `You set this aside on ${new Date(saved).toLocaleString()}.` : undefined);
    if (this.undoButton.hidden) this.resetButton.focus();
  }

  #showBooks() {
    this.#ran = null;
    this.output.clear();
    this.#idle();
  }

  #stop() {
    stop();
    const { line, round, story, printed } = this.#where ?? {};
    if (round) this.output.note(`The check was in round ${round.toLocaleString("en")} of ${story}.`);
    if (printed) this.output.text("editor-printed", printed);
    if (line && !this.#isStale()) this.view.mark(line);
    this.#finish("stopped", `Stopped${line ? ` in line ${line}` : ""}. Your code is as you left it.`);
  }

  #finish(state, words) {
    this.#turn++;
    running = undefined;
    this.runButton.textContent = "Run";
    this.progress.hidden = true;
    this.output.element.style.minHeight = "";
    this.#say(state, words);
  }

  #hear({ earlier, printed, figure, verdict, progress, where }) {
    if (earlier !== undefined) {
      this.progress.removeAttribute("value");
      const words = earlier && `First running an earlier cell, under ${titled(earlier)}…`;
      this.#say("busy", `${words ?? "Running…"} ${this.#warning()}`.trim());
    }
    if (printed) this.output.text("editor-printed", printed);
    if (figure) this.output.figure(figure);
    if (verdict) this.output.verdict(verdict);
    if (progress) this.progress.value = progress;
    this.#where = where ?? this.#where;
  }

  async #run() {
    running?.#stop();
    running = this;
    const mine = this.#turn;
    const notebook = this.#notebook();
    const settings = moved(this.element);
    const shown = this.#ran === null ? this.element.querySelector(".cell_output") : this.output.element;
    this.output.element.style.minHeight = `${shown?.offsetHeight ?? 0}px`; // or the page would jump twice
    this.output.clear();
    this.#ran = JSON.stringify(notebook);
    this.#where = undefined;
    this.runButton.textContent = "Stop";
    this.progress.hidden = false;
    this.progress.removeAttribute("value");
    this.#mark();
    this.view.mark(null);
    this.#say("busy", `Starting Python… ${this.#warning()}`.trim());
    try {
      const { python, answer, leftOut } = await run(notebook, (news) => this.#hear(news));
      const theirs = notebook.filter(({ author }) => author === "reader").map(({ name }) => name);
      const edited = theirs.length > 0;
      this.output.element.classList.toggle("editor-own", edited);
      const books = [...this.element.querySelectorAll(".cell_output .live-figure")];
      const runAgain = () => running || this.#run();
      const redrawn = ({ line }) => this.#isStale() || this.view.mark(line);
      const drawn = await this.output.draw({ python, settings, books, edited, runAgain, redrawn });
      if (mine !== this.#turn) return;
      const [state, words] = this.#conclude(answer, drawn.find(({ details }) => details));
      const skipped = new Set([answer, ...drawn].flatMap((each) => each.skipped ?? []));
      if (skipped.size && theirs.includes(this.book.name)) {
        this.output.note(`The page draws in its own style, and skipped: ${[...skipped].join(", ")}`);
      }
      const ranFirst = theirs.filter((name) => name !== this.book.name && !leftOut.includes(name));
      const titles = [...new Set(ranFirst.map(titled))].join(", ");
      this.#namePassedOver(answer.passed_over, leftOut);
      this.#finish(state, titles ? `${words} Your edits under ${titles} ran first.` : words);
    } catch (error) {
      if (mine !== this.#turn) return;
      stop();
      this.#finish("error", `Python failed (${error.message}). Press Run to try again.`);
    }
  }

  #namePassedOver(errors, leftOut) {
    for (const [name, error] of Object.entries(errors)) {
      this.output.aside(`A cell above, under ${titled(name)}, has an error, so the rest of it was passed over.`, error);
    }
    for (const name of leftOut) {
      const why = `It was stopped, or took over ${PATIENCE} s. If it is only slow, run it first.`;
      this.output.note(`Your cell under ${titled(name)} did not finish, and was left out. ${why}`);
    }
  }

  #conclude({ error, text, line }, drawing) {
    const failed = this.output.verdicts.find(({ passed }) => !passed);
    line ??= drawing?.line;
    if (!this.#isStale()) this.view.mark(line ?? failed?.line);
    if (error) this.output.text("editor-error", error);
    if (text) this.output.text("editor-value", text);
    if (failed) return ["failed", "Not yet; see below."];
    if (error || drawing) return ["error", line ? `There is an error in line ${line}.` : "There is an error."];
    if (this.#isStale()) return ["idle", "Done, but you have changed the code since."];
    if (this.output.verdicts.length) return ["passed", "Passed."];
    return ["done", this.output.element.hasChildNodes() ? "Done." : "Done. It printed nothing."];
  }
}
