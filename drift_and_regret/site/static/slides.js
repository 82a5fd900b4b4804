// What on a page can be presented, and the address of each. docs/presenting.md describes both.
import { adopted } from "./figure.js";
import { isLink } from "./links.js";
import { SLIDES } from "./slide-kinds.js";

// A reader's own run of a cell stands in for the book's output.
const LEFT_OUT = ".solution *, .editor-ran > .cell_output *";
const WITHOUT_CODE = "A link never carries code. It opens the book's own figure of this name, if there is one.";

export const findSlides = () =>
  [...document.querySelectorAll(SLIDES)].filter((slide) => !slide.matches(LEFT_OUT));

export const isFigure = (slide) => slide.matches(".book-figure");
export const nameOf = (slide) => slide.dataset.name ?? slide.id;

export function titleOf(slide) {
  if (isFigure(slide)) return "Figure";
  return slide.querySelector(".admonition-title").textContent.trim().replace(/\s+/g, " ");
}

// The first that reaches below the page's header, or else the last.
export function nearest(slides) {
  const top = document.querySelector(".bd-header-article")?.getBoundingClientRect().bottom ?? 0;
  return slides.find((slide) => slide.getBoundingClientRect().bottom > top) ?? slides.at(-1);
}

// Returns the address, and a sentence about anything that it cannot carry.
export function addressOf(slide) {
  const page = location.origin + location.pathname;
  const sharing = adopted.get(slide)?.sharing;
  if (sharing?.inBook()) {
    const { hash, caveat } = sharing.describe();
    return { link: `${page}?present${hash}`, caveat };
  }
  const link = `${page}?${new URLSearchParams({ present: nameOf(slide) })}`;
  return { link, caveat: slide.scene && WITHOUT_CODE };
}

// The name that the page's address asks for. It is empty for the first slide, and null in a damaged link.
export function addressedName() {
  if (isLink(location.hash)) return new URLSearchParams(location.hash.slice(1)).get("figure") || null;
  return new URLSearchParams(location.search).get("present");
}
