// The Pythons that run a reader's cells. They are not the figures': an endless loop must not stop those.
//
// Nothing can undo what a reader's code did to an interpreter, so most runs need a new one. A spare
// starts in the background after each, and runs the same cells above, to be ready for the next.
export const PATIENCE = 20; // seconds, for a reader's cell above that has never been seen to finish

let current; // the one that made the last run, and draws its live figures
let spent = false; // whether it has run anything but the book's own code
let spare; // { python, above }, where `above` is the JSON of any cells that it has been set to run
let trying; // the reader's cell above that is now being given its chance
const finishes = new Map(); // for each cell's name and code, whether it was seen to finish

const key = ({ name, code }) => `${name}\n${code}`;
const fresh = () => new Python({ editing: true });

export function warm() {
  if (!current || current.ended || spent) spare ??= { python: fresh() };
}

export function stop() {
  if (trying) finishes.set(key(trying), false);
  current?.stop("You stopped this run.");
  warm();
}

// Figures that are still live must not go on drawing with code that has been reset.
export function forgetEdits() {
  if (spent) current.stop("Its code was reset.");
}

// Runs the last of some cells. Those above that do not finish are `leftOut`.
export async function run(notebook, hear) {
  const cell = notebook.at(-1);
  const endless = () => notebook.filter((each) => each !== cell && finishes.get(key(each)) === false);
  let cells;
  do cells = notebook.filter((each) => !endless().includes(each));
  while (!(await prepare(cells, hear)));
  const python = current;
  const answer = await python.call("run", cell, hear);
  finishes.set(key(cell), true);
  if ((spent = answer.spent)) {
    spare?.python.stop();
    spare = { python: fresh(), above: JSON.stringify(cells.slice(0, -1)) };
    spare.python.call("prepare", cells).catch(() => {}); // the next run will see that it has ended
  }
  return { python, answer, leftOut: endless().map(({ name }) => name) };
}

// Resolves to whether `current` is now ready for the last cell. If not, another try gets further.
async function prepare(cells, hear) {
  if (!current || current.ended || current.busy) replaceCurrent(JSON.stringify(cells.slice(0, -1)));
  const python = current;
  const failure = await python.started;
  if (failure) throw new Error(`it could not start: ${failure.message}`);
  let timer, late;
  function watch(news) {
    hear(news);
    if (news.earlier === undefined) return;
    clearTimeout(timer);
    if (trying) finishes.set(key(trying), true);
    trying = cells.find((cell) => cell.name === news.earlier && cell.author === "reader");
    if (trying && !finishes.has(key(trying))) timer = setTimeout(() => ((late = true), stop()), PATIENCE * 1000);
  }
  try {
    const ready = await python.call("prepare", cells, watch);
    if (!ready) python.stop("Another cell has been run since.");
    return ready;
  } catch (error) {
    if (late) return false;
    throw error;
  } finally {
    clearTimeout(timer);
    trying = undefined;
  }
}

function replaceCurrent(above) {
  current?.stop("Another cell has been run since.");
  const elsewhere = spare?.above && spare.above !== above && spare.python.busy;
  if (elsewhere) spare.python.stop();
  current = spare && !spare.python.ended ? spare.python : fresh();
  spare = undefined;
  spent = false;
}
