// A figure's "Copy link" button, and what the figure says while a link's picture is awaited.
import { quoted, writeLink } from "./links.js";

const COPY = "Copy link";
const COPIED_FOR = 2000; // milliseconds
const WITHOUT_FILE =
  "The link does not carry your file, or the settings that depend on it. " +
  "It opens the figure with the book's own data.";
const WITHOUT_CODE = "A link never carries code. It opens the book's own figure, with your settings.";
const BY_HAND = "This browser does not let the page copy. Copy the link from this box.";
const WAITING = "The picture for this link will appear here once Python has drawn it.";
const FAILED = "This is not the picture that the link asks for, which needs Python.";

const withoutSettings = (names) =>
  "A link never carries code. It opens the book's own figure, " +
  `and drops what that figure does not allow: your setting of ${names.map(quoted).join(" and ")}.`;
const sentences = (...some) => some.filter(Boolean).join(" ");

export function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// A button for `row`. `describe` returns the link, and a sentence about what it does not carry.
export class CopyLink {
  #row;
  #describe;
  #button = make("button", { type: "button", textContent: COPY, onclick: () => this.#copy() });
  #spoken = make("span", { className: "link-spoken" });
  #notice = make("p", { className: "link-notice" });
  #timer;
  parts = [this.#button, this.#spoken];

  constructor(row, describe) {
    [this.#row, this.#describe] = [row, describe];
    this.#button.dataset.action = "link";
    this.#spoken.setAttribute("aria-live", "polite");
  }

  // What was copied is no longer what is on show.
  changed() {
    this.#notice.remove();
    this.#confirm(false);
  }

  async #copy() {
    const { link, caveat } = this.#describe();
    const copied = await this.#toClipboard(link);
    const words = sentences(!copied && BY_HAND, caveat);
    this.#confirm(copied, words);
    this.#notice.textContent = words;
    if (words) this.#row.after(this.#notice);
    else this.#notice.remove();
    if (!copied) this.#select(link, this.#notice);
  }

  async #toClipboard(link) {
    try {
      await navigator.clipboard.writeText(link);
      return true;
    } catch {
      // A page served over plain http has no clipboard, but may still copy what is selected.
      const box = this.#select(link, this.#row);
      const copied = document.execCommand?.("copy");
      this.#button.focus({ preventScroll: true });
      box.remove();
      return Boolean(copied);
    }
  }

  #select(link, parent) {
    const box = make("input", { type: "text", readOnly: true, value: link });
    box.setAttribute("aria-label", "Link to this figure");
    parent.append(box);
    box.focus();
    box.select();
    return box;
  }

  #confirm(copied, words = "") {
    clearTimeout(this.#timer);
    this.#button.textContent = copied ? "Copied" : COPY;
    this.#spoken.textContent = copied ? `Link copied. ${words}` : words;
    if (copied) this.#timer = setTimeout(() => this.#confirm(false), COPIED_FOR);
  }
}

export class Sharing {
  #figure;
  #copy;
  #standIns = [
    make("p", { className: "link-waiting", textContent: WAITING }),
    make("p", { className: "link-notice link-failed", textContent: FAILED }),
  ];

  constructor(figure) {
    this.#figure = figure;
    const footer = figure.element.querySelector(".figure-footer");
    this.#copy = new CopyLink(footer, () => {
      this.pause();
      const { hash, caveat } = this.describe();
      return { link: location.origin + location.pathname + hash, caveat };
    });
    if (this.inBook()) footer.querySelector('[data-action="reset"]').after(...this.#copy.parts);
  }

  // No link can lead to a figure that a reader has added.
  inBook() {
    const { books } = this.#figure.page;
    return !books || Boolean(books());
  }

  // Stops a timeline, so that the picture stays the one that is shared.
  pause() {
    for (const control of this.#figure.controls.values()) control.pause?.();
  }

  describe() {
    const linkable = this.#linkable();
    const { hash, withoutFile } = writeLink(linkable);
    const dropped = [...this.#figure.controls.keys()].filter((key) => !linkable.controls.has(key));
    const aboutCode = dropped.length ? withoutSettings(dropped) : WITHOUT_CODE;
    return { hash, caveat: sentences(withoutFile && WITHOUT_FILE, this.#figure.page.live && aboutCode) };
  }

  // The picture on show has other settings than the link's, and must not pass for its picture.
  awaitPicture() {
    this.#figure.element.toggleAttribute("data-awaited", true);
    this.#figure.drawing.before(...this.#standIns);
  }

  stopAwaiting() {
    this.#figure.element.removeAttribute("data-awaited");
    for (const each of this.#standIns) each.remove();
  }

  changed() {
    this.#copy.changed();
  }

  // Of a reader's own version, a link can hold only the settings that the book's figure allows.
  #linkable() {
    const { name, controls, page } = this.#figure;
    const books = page.books?.().controls;
    const fits = ([key, own]) => own.get()?.blob || books.get(key)?.read(own.write() ?? "") !== undefined;
    return { name, controls: books ? new Map([...controls].filter(fits)) : controls };
  }
}
