// The view for a lecture hall: a page's figures, theorems and algorithms, one at a time.
import { isLink, quoted } from "./links.js";
import { savePicture } from "./picture.js";
import { CopyLink, make } from "./sharing.js";
import { addressOf, addressedName, findSlides, isFigure, nameOf, nearest, titleOf } from "./slides.js";
import { Stage } from "./stage.js";

const SETTLED = 400; // milliseconds; browsers limit how often the address may change
const MOVES = {
  PageDown: 1, ArrowRight: 1, ArrowDown: 1, End: Infinity,
  PageUp: -1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity,
};
const HAS_OWN_KEYS = "select, input:not([type=checkbox])";
const TAKES_LETTERS = "select, input[type=text]";

const button = (action, textContent, title, onclick) => {
  const made = make("button", { type: "button", textContent, title, onclick });
  made.dataset.action = action;
  return made;
};

const article = document.querySelector(".bd-article");
const heading = article.querySelector("h1")?.textContent.replace(/#$/, "") ?? document.title;
const stage = new Stage(leave);
const previous = button("previous-slide", "←", "Left arrow or Page Up", () => step(-1));
const next = button("next-slide", "→", "Right arrow or Page Down", () => step(1));
const count = make("span", { className: "present-count", ariaHidden: true });
const spoken = make("span", { className: "link-spoken", role: "status" });
const explain = button("explain", "Explain", "Show or hide the explanation (E)", toggleExplanation);
const save = button("save", "Save picture", "Download it as a PNG file", download);
const close = button("leave", "Leave", "Escape", leave);
const failure = make("p", { className: "link-notice", role: "alert" });
const bar = make("div", { className: "present-bar" });
const copy = new CopyLink(bar, () => {
  stage.pause();
  return addressOf(stage.slide);
});
const dialog = make("dialog", { className: "present", tabIndex: -1, ariaLabel: `Presenting ${heading}` });
const watcher = new MutationObserver(figureChanged);
let slides, origin, timer;

[previous.ariaLabel, next.ariaLabel] = ["Previous", "Next"];
const title = make("span", { className: "present-title", textContent: heading });
bar.append(previous, count, next, title, explain, save, ...copy.parts, close, spoken);
dialog.append(bar, stage.element);
dialog.onclose = () => dialog.open || leave();
// A reference in a theorem leads into the page.
dialog.onclick = (event) => event.target.closest("a[href]") && !modified(event) && leave();

await new Promise((resolve, reject) => {
  const href = new URL("present.css", import.meta.url);
  document.head.append(make("link", { rel: "stylesheet", href, onload: resolve, onerror: reject }));
});

export function presentFrom(opener) {
  if (stage.slide) return; // a second click, while this file was loading
  slides = findSlides();
  const slide = opener.closest(".book-figure") ?? nearest(slides);
  if (!slides.includes(slide)) return;
  enter(slide, { opener, top: scrollY, first: slide, offset: slide.getBoundingClientRect().top });
  dialog.focus();
  writeAddress();
}

export function presentAddress() {
  slides = findSlides();
  const name = addressedName();
  const slide = name === "" ? slides[0] : slides.find((each) => nameOf(each) === name);
  if (slide) {
    // In a course page, taking the focus would drag its reader down to the frame.
    dialog.inert = true;
    enter(slide, {});
    dialog.inert = false;
    if (parent === window) dialog.focus();
  } else if (!isLink(location.hash)) {
    const textContent = `There is nothing${name ? ` named ${quoted(name)}` : ""} to present on this page.`;
    article.prepend(make("p", { className: "link-notice", role: "alert", textContent }));
  } // following.js says what is wrong with a link
}

function enter(slide, from) {
  const address = new URL(location);
  address.searchParams.delete("present");
  origin = { ...from, address };
  article.append(dialog);
  dialog.showModal();
  show(slide);
  addEventListener("keydown", press, true);
  addEventListener("popstate", travelled);
}

function show(slide) {
  const at = slides.indexOf(slide);
  stage.show(slide);
  explain.hidden = save.hidden = !isFigure(slide);
  previous.ariaDisabled = at === 0;
  next.ariaDisabled = at === slides.length - 1;
  count.textContent = `${at + 1} of ${slides.length}`;
  const description = slide.querySelector(".figure-drawing")?.ariaLabel ?? "";
  spoken.textContent = `${count.textContent}: ${titleOf(slide)}. ${description}`;
  clearNotices();
  setExplained(false);
  watcher.disconnect();
  watcher.observe(slide, { attributeFilter: ["data-state"] });
}

function step(by) {
  const slide = slides[Math.max(0, Math.min(slides.length - 1, slides.indexOf(stage.slide) + by))];
  if (slide === stage.slide) return;
  const focused = document.activeElement;
  show(slide);
  if (!bar.contains(focused) || focused.hidden) dialog.focus();
  clearTimeout(timer);
  timer = setTimeout(writeAddress, SETTLED);
}

function takeDown() {
  clearTimeout(timer);
  watcher.disconnect();
  removeEventListener("keydown", press, true);
  removeEventListener("popstate", travelled);
  stage.clear();
  dialog.close();
  dialog.remove();
}

// Back to where the reader was. One who came by an address goes to the slide's place in the text.
function leave() {
  const { slide } = stage;
  if (!slide) return;
  const { opener, top, first, offset, address } = origin;
  takeDown();
  history.replaceState(history.state, "", address);
  if (opener) {
    scrollTo({ top, behavior: "instant" });
    // The text has moved if the window has another width, as it has after plugging in a projector.
    scrollBy({ top: first.getBoundingClientRect().top - offset, behavior: "instant" });
  } else {
    // scrollIntoView would also move a course page that embeds this one.
    const header = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    scrollBy({ top: slide.getBoundingClientRect().top - header, behavior: "instant" });
    slide.tabIndex = -1;
  }
  (opener ?? slide).focus({ preventScroll: true });
}

// Back, Forward, or another address in this tab.
function travelled() {
  takeDown();
  if (new URLSearchParams(location.search).has("present")) presentAddress();
}

const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

function press(event) {
  const { key, target } = event;
  event.stopPropagation(); // the theme's shortcuts are for the page behind
  if (modified(event)) return;
  // A clicker must work even when the last thing touched was a slider.
  const explains = key.toLowerCase() === "e" && !explain.hidden;
  if (!key.startsWith("Page") && target.matches(explains ? TAKES_LETTERS : HAS_OWN_KEYS)) return;
  if (/^Arrow(Up|Down)/.test(key) && stage.overflows()) stage.element.focus();
  else if (explains) toggleExplanation();
  else if (Object.hasOwn(MOVES, key)) {
    event.preventDefault();
    step(MOVES[key]);
  }
}

function setExplained(on) {
  explain.ariaPressed = on;
  dialog.toggleAttribute("data-explained", on);
  stage.fit();
}

function toggleExplanation() {
  setExplained(!dialog.hasAttribute("data-explained"));
}

function figureChanged() {
  if (stage.slide.dataset.state === "busy") clearNotices();
  clearTimeout(timer);
  timer = setTimeout(() => {
    writeAddress();
    if (stage.overflows()) stage.fit(); // an error, or a link's complaint, takes room
  }, SETTLED);
}

function writeAddress() {
  history.replaceState(history.state, "", addressOf(stage.slide).link);
}

function clearNotices() {
  copy.changed();
  failure.remove();
}

async function download() {
  const page = location.pathname.split("/").at(-1).replace(/\.html$/, "") || "figure";
  clearNotices();
  try {
    await savePicture(stage.slide, `${decodeURIComponent(page)}-${nameOf(stage.slide)}.png`);
    spoken.textContent = "The picture has been downloaded.";
  } catch (error) {
    failure.textContent = `The picture was not saved: ${error.message}`;
    bar.after(failure);
  }
}
