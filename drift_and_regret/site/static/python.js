// The page's side of the worker. It asks one thing at a time.
//
// This is a plain script at the top of the page, so that Python starts before the browser turns
// to the text. It leaves `Python` for page.js and editors.js, and `firstPython` for page.js.
{
  const address = new URL("worker.js", document.currentScript.src);
  const liveCells = JSON.parse(document.getElementById("live-cells")?.textContent ?? "[]");
  const files = document.querySelector("meta[name=sheet-files]")?.content;
  const surroundings = { sheet: files !== undefined, beside: files > 0 };

  window.Python = class {
    #worker;
    #waiting;
    #turn = Promise.resolve(); // Python does one thing at a time, so each waits for the one before
    #asked = 0;
    #ended; // the error that stopped it
    #held = new WeakSet(); // the files that this worker has already

    // It runs the page's live cells, unless it is for `editing`.
    constructor({ editing } = {}) {
      // Resolves to nothing once it is ready, or to the error that stopped it.
      this.started = this.#start(editing ? { editing } : { cells: liveCells }).catch((error) => error);
    }

    // Resolves to { scene } or { error }; rejects only when the worker is gone.
    async draw(name, values) {
      const files = Object.entries(values).filter(([, value]) => value?.blob);
      const fresh = files.filter(([, file]) => !this.#held.has(file));
      values = { ...values, ...Object.fromEntries(files.map(([key]) => [key, { held: true }])) };
      const answer = JSON.parse(await this.#ask({ name, values, files: fresh }));
      if (!answer.unread) for (const [, file] of fresh) this.#held.add(file);
      return answer;
    }

    // Calls a method of cells/editing.py, which describes the news that it hears, and the answer.
    async call(method, given, hear) {
      return JSON.parse(await this.#ask({ method, json: JSON.stringify(given) }, hear));
    }

    get busy() {
      return this.#asked > 0;
    }

    get ended() {
      return Boolean(this.#ended);
    }

    // A failed download has a `cure`: "retry" or "reload".
    stop(reason, cure) {
      this.#worker?.terminate();
      this.#ended ??= Object.assign(new Error(reason), { cure });
      this.#waiting?.reject(this.#ended);
    }

    async #start(purpose) {
      this.#worker = new Worker(address, { type: "module" });
      // The worker times its own downloads, once its script has arrived.
      const unloaded = () => this.stop("its script could not be loaded. Check the connection.", "retry");
      const timer = setTimeout(unloaded, 30_000);
      this.#worker.onmessage = ({ data }) => {
        if ("arrived" in data) clearTimeout(timer);
        else if ("fatal" in data) this.stop(data.fatal, data.cure);
        else if ("news" in data) this.#waiting.hear?.(JSON.parse(data.news));
        else this.#waiting.resolve(data.answer);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        if (event.message) this.stop(event.message);
        else unloaded();
      };
      await this.#ask({ start: { ...purpose, ...surroundings } });
    }

    #ask(message, hear) {
      const send = (resolve, reject) => {
        if (this.#ended) return reject(this.#ended);
        this.#waiting = { resolve, reject, hear };
        this.#worker.postMessage(message);
      };
      // The first message goes at once, before the browser turns to the text.
      const answer = this.#asked++ ? this.#turn.then(() => new Promise(send)) : new Promise(send);
      this.#turn = answer.catch(() => {});
      return answer.finally(() => this.#asked--);
    }
  };

  if (liveCells.length) window.firstPython = new Python();

  // Laying out a chapter's formulas would take a core from Python for a second or two, so what is
  // out of sight waits for `layOut`. A jump to a place in the page needs the true heights at once.
  const { classList } = document.documentElement;
  const fromTheTop = !location.hash && !location.search && performance.getEntriesByType("navigation")[0]?.type === "navigate";
  classList.toggle("starting", liveCells.length > 0 && fromTheTop);
  const atOnce = () => classList.remove("starting");
  addEventListener("click", ({ target }) => target.closest?.("a[href*='#']") && atOnce(), true);
  for (const event of ["popstate", "beforeprint"]) addEventListener(event, atOnce);
  window.layOut = () => {
    const section = document.querySelector(".starting .bd-article > section > section:not(.laid-out)");
    if (!section) return atOnce();
    section.classList.add("laid-out");
    requestAnimationFrame(() => setTimeout(layOut));
  };
}
