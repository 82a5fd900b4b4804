// Reading the work that this copy of the book keeps in the browser. docs/exercises.md has the format.
export const sheet = document.querySelector("meta[name=sheet-files]");

const root = new URL(document.documentElement.dataset.content_root ?? ".", location.href);
const home = sheet ? location.pathname.replace(/\.html$/, "") : root.pathname;
export const PREFIX = `drift-and-regret@${encodeURIComponent(home)}:`;
// In format 1, all copies of the book on a host had these keys. They are read, and never written.
const FORMAT_1 = sheet ? PREFIX : "drift-and-regret:";
const DOWNLOADED = `${PREFIX}downloaded`;

// Where storage is blocked, the page has a stand-in that would lose the edits in silence.
export function storage() {
  if (localStorage instanceof Storage) return localStorage;
  throw new Error("The browser's storage is blocked.");
}

function attempt(read, otherwise = null) {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

// A cell that has a history has been reset or loaded here, so format 1 no longer speaks for it.
export function storedText(name) {
  const own = storage().getItem(`${PREFIX}code:${name}`);
  if (own !== null || storage().getItem(`${PREFIX}history:${name}`) !== null) return own;
  return storage().getItem(`${FORMAT_1}code:${name}`);
}

export function parse(text) {
  const { version, code, saved } = attempt(() => JSON.parse(text)) ?? {};
  return version === 1 && typeof code === "string" ? { code, saved } : null;
}

// Every edit, as a map from a cell's name to { code, saved }.
export function everyEdit() {
  const keys = attempt(() => Object.keys(storage()), []).filter((key) => !key.endsWith(":unreadable"));
  const starts = [`${FORMAT_1}code:`, `${PREFIX}code:`];
  const names = starts.flatMap((start) => keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length)));
  return new Map(names.map((name) => [name, parse(storedText(name))]).filter(([, edit]) => edit));
}

// What Reset and Load have replaced, as a list of { code, saved } with the latest first.
export function versions(name) {
  const own = attempt(() => JSON.parse(storage().getItem(`${PREFIX}history:${name}`)).filter(({ code }) => code !== undefined));
  return own ?? [attempt(() => parse(storage().getItem(`${FORMAT_1}undo:${name}`)))].filter(Boolean);
}

export function lastDownload() {
  const time = Date.parse(attempt(() => storage().getItem(DOWNLOADED)));
  return time ? new Date(time) : null;
}

export function isDownloaded() {
  const last = lastDownload();
  return [...everyEdit().values()].every(({ saved }) => last && !(Date.parse(saved) > last));
}

export function noteDownload() {
  attempt(() => storage().setItem(DOWNLOADED, new Date().toISOString()));
  dispatchEvent(new Event("work-downloaded"));
}
