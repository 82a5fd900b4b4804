// What one run of a cell shows, in the order that it comes.
import { loadPlot } from "./plotting.js";
import { showLive, showStill } from "./editor-figures.js";
import { make } from "./sharing.js";

export class Output {
  element = make("div", { className: "editor-output" });
  verdicts = [];
  #figures = [];

  clear() {
    this.element.replaceChildren();
    [this.verdicts, this.#figures] = [[], []];
  }

  text(kind, words) {
    const last = this.element.lastElementChild;
    if (last?.className === kind) last.append(words);
    else this.element.append(make("pre", { className: kind, tabIndex: 0, textContent: words })); // it may scroll
  }

  note(words) {
    this.element.append(make("p", { className: "editor-note", textContent: words }));
  }

  // A cell above that was passed over. Its error is folded, since it often has no bearing on this one.
  aside(summary, words) {
    const box = make("details", { className: "editor-aside" });
    box.append(make("summary", { textContent: summary }), make("pre", { tabIndex: 0, textContent: words }));
    this.element.append(box);
  }

  // Python has escaped whatever the reader wrote.
  verdict(verdict) {
    this.verdicts.push(verdict);
    this.element.append(make("div", { className: "editor-verdict", innerHTML: verdict.html }));
  }

  figure({ html, ...rest }) {
    const element = make("div", { innerHTML: html }).querySelector("figure");
    this.element.append(element);
    element.querySelector(".figure-status")?.replaceChildren("It will be drawn when the cell has finished.");
    this.#figures.push({ element, ...rest });
  }

  // Resolves to Python's answer for the first picture of each live figure.
  async draw(live) {
    const figures = this.#figures.splice(0);
    if (figures.length) await loadPlot();
    const drawn = figures.map(({ element, scene, key }) => (scene ? showStill(element, scene) : showLive(element, key, live)));
    return (await Promise.all(drawn)).filter(Boolean);
  }
}
