// Handing in: a reader's edits as a notebook, and back again. docs/exercises.md has the format.
import { byName, chapters, givenBack, prelude } from "./catalogue.js";
import { Saved } from "./editor-saved.js";
import { edits } from "./edits.js";
import { make } from "./sharing.js";
import { save } from "./saving.js";
import { noteDownload } from "./storage.js";

const OURS = "drift_and_regret";
const LARGEST = 100; // megabytes
const KERNEL = { display_name: "Python 3", language: "python", name: "python3" };
const INSTALL = JSON.parse(document.querySelector("#install-cell").textContent);
const AFRESH = `%reset -f\n${prelude}`; // so that in Jupyter, too, no chapter sees another's names

const count = (n) => `${n} ${n === 1 ? "cell" : "cells"}`;
const words = (source) => ({ cell_type: "markdown", metadata: {}, source });
const code = (source, metadata) => ({ cell_type: "code", execution_count: null, metadata, outputs: [], source });
const isWritten = (name) => (byName.has(name) ? byName.get(name).written : name.startsWith("ex-")); // as exercises' labels do
const own = (name, edit) => ({ ...(isWritten(name) ? words : code)(edit.code), metadata: { name, [OURS]: { saved: edit.saved } } });
const folded = (source) => code(source, { jupyter: { source_hidden: true } });

function say(sentence) {
  const bar = document.querySelector(".work-bar");
  (bar.querySelector("span") ?? bar.appendChild(make("span", { role: "status" }))).textContent = sentence;
}

export function download() {
  const all = edits();
  if (!all.size) return say("There is nothing to download yet: you have edited no cell.");
  const notebook = givenBack ? wholeSheet(all) : everyChapter(all);
  // nbgrader looks for the name that it gave the notebook.
  const file = notebook.cells.some(({ metadata }) => metadata.nbgrader) ? givenBack.file : "my-work.ipynb";
  save(file, JSON.stringify(notebook, null, 1));
  noteDownload();
  say(`${file} holds the ${count(all.size)} that you have edited${givenBack ? "" : ", from every chapter"}.`);
}

// Every edited cell of the book, each after all the code that stands above it in its chapter.
function everyChapter(all) {
  const cells = [INSTALL, words("# My work on *Drift and Regret*\n\nThe folded cells are not mine, but come before mine.")];
  for (const chapter of chapters.filter((each) => each.cells.some(({ name }) => all.has(name)))) {
    const lastCode = chapter.cells.findLastIndex(({ name, written }) => !written && all.has(name));
    const lastSolution = chapter.cells.findLastIndex(({ name, solution }) => solution && all.has(name));
    cells.push(words(`## ${chapter.title}`));
    if (lastCode >= 0) cells.push(folded(cells.some(({ source }) => source === prelude) ? AFRESH : prelude));
    for (const [place, cell] of chapter.cells.entries()) {
      if (all.has(cell.name)) cells.push(words(`### ${cell.title}`), own(cell.name, all.get(cell.name)));
      else if (!cell.written && place < (cell.solution ? lastSolution : lastCode)) cells.push(folded(cell.code));
      else continue;
      if (cell.solution) cells.at(-1).metadata.tags = ["solution"];
    }
  }
  const numbered = [...cells, ...strays(all)].map((cell, i) => ({ id: `cell-${i}`, ...cell }));
  return { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec: KERNEL, [OURS]: { version: 1 } }, cells: numbered };
}

function strays(all) {
  const others = [...all].filter(([name]) => !byName.has(name));
  return others.length ? [words("## Cells that this edition does not have"), ...others.map((each) => own(...each))] : [];
}

// The lecturer's notebook, with its ids and metadata, and the reader's work in its places.
function wholeSheet(all) {
  const notebook = structuredClone(givenBack.notebook);
  const rest = [...fill(notebook, chapters[0], all), ...strays(all)].map((cell, i) => ({ id: `added-${i}`, ...cell }));
  const imports = notebook.cells.some(({ source }) => /(import|from) (lib|drift_and_regret)\b/.test(source));
  const installs = notebook.cells.some(({ id }) => id === INSTALL.id);
  notebook.cells = [...(imports && !installs ? [INSTALL] : []), { id: "added-prelude", ...folded(prelude) }, ...notebook.cells, ...rest];
  notebook.metadata = { kernelspec: KERNEL, ...notebook.metadata, [OURS]: { version: 1, sheet: true } };
  return notebook;
}

// Puts a chapter's edits into its notebook, and returns the answers that have no cell of their own there.
function fill(notebook, chapter, all) {
  const rest = [];
  for (const { id, name, title, written } of chapter.cells.filter((each) => all.has(each.name))) {
    const [cell, mine] = [notebook.cells.find((each) => each.id === id), own(name, all.get(name))];
    if (!cell || (written && !givenBack)) rest.push(words(`### My answer to “${title}”`), mine);
    else Object.assign(cell, mine, { metadata: { ...cell.metadata, ...mine.metadata, jupyter: undefined } });
  }
  return rest;
}

// The whole of this page, with the reader's work in it.
export function withEdits(file, text) {
  if (givenBack) return JSON.stringify(wholeSheet(edits()), null, 1);
  const notebook = JSON.parse(text);
  const rest = fill(notebook, chapters.find(({ name }) => file === `${name}.ipynb`), edits());
  notebook.cells.push(...rest.map((cell, i) => ({ id: `added-${i}`, ...cell })));
  notebook.cells.splice(1, 0, { id: "prelude", ...folded(prelude) });
  return JSON.stringify(notebook, null, 1);
}

// A cell is known by its name; or, in a page's notebook saved from JupyterLab, by its id.
function editsIn({ cells, metadata }) {
  if (metadata?.[OURS]?.version > 1) throw new RangeError("was made by a newer edition of the book");
  const ids = new Set(cells.map(({ id }) => id));
  const placed = (chapter) => chapter.cells.filter(({ written }) => givenBack || !written);
  const numbered = metadata?.[OURS] && !metadata[OURS].sheet; // its ids are only places in the file
  const whole = numbered ? [] : (chapters.map(placed).find((own) => own.filter(({ id }) => ids.has(id)).length > own.length / 2) ?? []);
  const given = new Map(givenBack?.notebook.cells.map(({ id, source }) => [id, [source].flat().join("")]));
  const found = new Map();
  let unplaced = 0;
  for (const cell of cells) {
    const text = [cell.source].flat().join("").replace(/\r\n?/g, "\n");
    if (cell.metadata?.tags?.includes("install") || given.get(cell.id) === text) continue;
    const name = cell.metadata?.name ?? whole.find(({ id }) => id === cell.id)?.name;
    const isCode = cell.cell_type === "code";
    if (typeof name !== "string" || !name || isCode === Boolean(isWritten(name))) {
      const known = [prelude, AFRESH].includes(text) || [...byName.values()].some((it) => it.code === text);
      unplaced += isCode && Boolean(text.trim()) && !known;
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
