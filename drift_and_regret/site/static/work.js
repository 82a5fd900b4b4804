// Handing in: a reader's edits as a notebook, and back again. docs/exercises.md has the format.
import { byName, chapters, prelude } from "./catalogue.js";
import { Saved } from "./editor-saved.js";
import { edits } from "./editors.js";
import { make } from "./sharing.js";
import { save } from "./source-file.js";
import { noteDownload, sheet } from "./storage.js";

const OURS = "drift_and_regret";
const LARGEST = 100; // megabytes
const KERNEL = { display_name: "Python 3", language: "python", name: "python3" };
const INSTALL = JSON.parse(document.querySelector("#install-cell").textContent);
const AFRESH = `%reset -f\n${prelude}`; // so that in Jupyter, too, no chapter sees another's names

const count = (n) => `${n} ${n === 1 ? "cell" : "cells"}`;
const words = (source) => ({ cell_type: "markdown", metadata: {}, source });
const code = (source, metadata) => ({ cell_type: "code", execution_count: null, metadata, outputs: [], source });
const own = (name, edit) => code(edit.code, { name, [OURS]: { saved: edit.saved } });
const folded = (source) => code(source, { jupyter: { source_hidden: true } });

function say(sentence) {
  const bar = document.querySelector(".work-bar");
  (bar.querySelector("span") ?? bar.appendChild(make("span", { role: "status" }))).textContent = sentence;
}

// Every edited cell of the book, each after all that stands above it in its chapter.
export function download() {
  const all = edits();
  if (!all.size) return say("There is nothing to download yet: you have edited no cell.");
  const title = `# My work on *${sheet ? chapters[0].title : "Drift and Regret"}*`;
  const cells = [INSTALL, words(`${title}\n\nThe folded cells are not mine, but come before mine.`)];
  for (const chapter of chapters) {
    const above = chapter.cells.slice(0, chapter.cells.findLastIndex(({ name }) => all.has(name)) + 1);
    if (!above.length) continue;
    if (!sheet) cells.push(words(`## ${chapter.title}`));
    cells.push(folded(cells.some(({ source }) => source === prelude) ? AFRESH : prelude));
    const lastSolution = above.findLastIndex(({ name, solution }) => solution && all.has(name));
    for (const cell of above.filter(({ solution }, place) => !solution || place <= lastSolution)) {
      const parts = all.has(cell.name) ? [words(`### ${cell.title}`), own(cell.name, all.get(cell.name))] : [folded(cell.code)];
      if (cell.solution) parts.at(-1).metadata.tags = ["solution"];
      cells.push(...parts);
    }
  }
  const others = [...all].filter(([name]) => !byName.has(name));
  if (others.length) cells.push(words("## Cells that this edition does not have"), ...others.map((each) => own(...each)));
  const metadata = { kernelspec: KERNEL, [OURS]: { version: 1 } };
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata, cells: cells.map((cell, i) => ({ id: `cell-${i}`, ...cell })) };
  save("my-work.ipynb", JSON.stringify(notebook, null, 1));
  noteDownload();
  say(`my-work.ipynb holds the ${count(all.size)} that you have edited${sheet ? "" : ", from every chapter"}.`);
}

// The whole of this chapter, with the reader's code in its places.
export function withEdits(file, text) {
  const [all, notebook] = [edits(), JSON.parse(text)];
  const chapter = chapters.find(({ name }) => file === `${name}.ipynb`);
  const edited = chapter.cells.filter(({ name }) => all.has(name));
  for (const { id, name } of edited) {
    const [cell, mine] = [notebook.cells.find((each) => each.id === id), own(name, all.get(name))];
    Object.assign(cell, mine, { metadata: { ...cell.metadata, ...mine.metadata, jupyter: undefined } });
  }
  notebook.cells.splice(1, 0, { id: "prelude", ...folded(prelude) });
  return JSON.stringify(notebook, null, 1);
}

// A cell is known by its name; or, in a chapter saved from JupyterLab, by its id.
function editsIn({ cells, metadata }) {
  if (metadata?.[OURS]?.version > 1) throw new RangeError("was made by a newer edition of the book");
  const ids = new Set(cells.map(({ id }) => id));
  const whole = chapters.find((each) => each.cells.filter(({ id }) => ids.has(id)).length > each.cells.length / 2);
  const found = new Map();
  let unplaced = 0;
  for (const cell of cells.filter(({ cell_type }) => cell_type === "code")) {
    if (cell.metadata?.tags?.includes("install")) continue;
    const name = cell.metadata?.name ?? whole?.cells.find(({ id }) => id === cell.id)?.name;
    const text = [cell.source].flat().join("").replace(/\r\n?/g, "\n");
    if (typeof name !== "string" || !name) {
      unplaced += Boolean(text.trim()) && ![prelude, AFRESH].includes(text) && ![...byName.values()].some((it) => it.code === text);
    } else if (text !== byName.get(name)?.code) {
      found.set(name, { code: text, saved: cell.metadata?.[OURS]?.saved });
    }
  }
  return { found, unplaced };
}

// Resolves to the names of those that the reader chooses to replace.
function ask(clashes) {
  const when = (time) => (Date.parse(time) ? new Date(time).toLocaleString() : "at an unknown time");
  const rows = clashes.map(({ name, here, there }) => {
    const box = make("input", { type: "checkbox", name, checked: Date.parse(there.saved) > Date.parse(here.saved) });
    const times = `Changed here ${when(here.saved)}; in the file, ${when(there.saved)}.`;
    const row = make("label");
    row.append(box, ` ${byName.get(name)?.title ?? name}`, make("small", { textContent: times }));
    return row;
  });
  const form = make("form", { method: "dialog" });
  const question = "This browser has other work in these cells. Tick those that the file should replace.";
  form.append(make("p", { textContent: question }), ...rows);
  form.append(make("button", { textContent: "Load", value: "load" }), make("button", { textContent: "Cancel" }));
  const dialog = make("dialog", { className: "work-dialog", ariaLabel: "Load my work" });
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "load" && new Set(new FormData(form).keys()));
      dialog.remove();
    };
  });
}

export async function load(chooser) {
  const [file] = chooser.files;
  if (!file) return;
  let found, unplaced;
  try {
    if (file.size > LARGEST * 1e6) throw new RangeError(`is larger than the limit of ${LARGEST} MB`);
    ({ found, unplaced } = editsIn(JSON.parse(await file.text())));
  } catch (error) {
    const reason = error instanceof RangeError ? error.message : "is not a notebook, or is damaged";
    return say(`${file.name} ${reason}, so nothing was changed.`);
  } finally {
    chooser.value = ""; // so that the same file can be chosen again
  }
  const all = edits();
  const fresh = [...found].map(([name, there]) => ({ name, there, here: all.get(name) }))
    .filter(({ here, there }) => here?.code !== there.code);
  const clashes = fresh.filter(({ here }) => here);
  const chosen = clashes.length ? await ask(clashes) : new Set();
  if (!chosen) return say("Nothing was changed.");
  const taken = fresh.filter(({ name, here }) => !here || chosen.has(name));
  for (const { name, here, there } of taken) {
    const saved = new Saved(name);
    saved.load();
    if (here) saved.remember(here.code);
    saved.store(there.code, there.saved);
    if (saved.trouble) return say("This browser does not let the page save edits, so it cannot load them.");
    dispatchEvent(new StorageEvent("storage", { key: saved.key })); // as if another tab had done it
  }
  const titles = new Set(taken.map(({ name }) => byName.get(name)?.chapter.title ?? "another edition"));
  const sentences = [
    taken.length ? `Loaded ${count(taken.length)}, in: ${[...titles].join("; ")}.` : "There was nothing new to load.",
    taken.length < fresh.length && `Kept your ${count(fresh.length - taken.length)}.`,
    unplaced && `The page has no place for ${count(unplaced)} that you added to the file.`,
  ];
  say(sentences.filter(Boolean).join(" "));
}
