// Gives each code cell, and each place for a written answer, a button. All else is fetched only for a reader who edits, or has edited.
import { everyEdit, isDownloaded, lastDownload, versions } from "./storage.js";

// WebKit resolves a second import at once, even while the module awaits its catalogue.
let catalogue;
const loading = {};
async function script(name) {
  await (catalogue ??= import("./catalogue.js"));
  return (loading[name] ??= import(`./${name}.js`));
}

function button(words, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: words, onclick });
}

async function open(bar, wanted) {
  const edit = bar.querySelector("button");
  try {
    await (await script(bar.matches(".written") ? "written" : "editors")).open(bar, wanted);
  } catch {
    edit.textContent = "The editor could not be loaded. Reload the page to try again.";
    bar.classList.add("unloaded");
  }
}

const bars = [...document.querySelectorAll(".cell:has(.cell_input) > .cell-name:empty")];
const places = [...document.querySelectorAll(".written")];
for (const place of places) place.append(button("Write your answer", () => open(place, true)));
const openEdited = () => {
  const edited = everyEdit();
  for (const bar of [...bars, ...places]) if (edited.has(bar.dataset.name) || versions(bar.dataset.name).length) open(bar, false);
};

for (const bar of bars) {
  const cell = bar.closest(".cell");
  // It goes with the code, above whatever the code shows.
  (cell.querySelector(":scope > details.hide") ?? cell.querySelector(".cell_input")).after(bar);
  bar.append(button("Edit", () => open(bar, true)));
  if (cell.matches(".tag_editable")) {
    cell.querySelector("pre").onclick = () => getSelection().isCollapsed && open(bar, true);
  }
}
openEdited();
addEventListener("storage", openEdited); // an edit in another tab, or a file of work just loaded

const handing = (action) => async (event) => {
  event.preventDefault();
  (await script("work"))[action](event.target);
};
const exercises = document.querySelector("section#exercises:has(.tag_editable, .written) > h2");
const row = Object.assign(document.createElement("p"), { className: "work-bar" });
const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".ipynb", hidden: true });
chooser.onchange = handing("load");
row.append(button("Download my work", handing("download")), button("Load my work", () => chooser.click()), chooser);
if (exercises) exercises.after(row);
else document.querySelector(".bd-article > section:last-of-type").append(row);

const reminder = row.appendChild(Object.assign(document.createElement("small"), { className: "work-reminder" }));
function remind() {
  const last = lastDownload();
  const since = last ? `has changed since you downloaded it on ${last.toLocaleString()}` : "has never been downloaded";
  reminder.textContent = isDownloaded() ? "" : `Your work ${since}. A browser can lose what it stores.`;
}
remind();
for (const event of ["storage", "work-changed", "work-downloaded"]) addEventListener(event, remind);
