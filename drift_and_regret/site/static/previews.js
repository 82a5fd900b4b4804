// Shows the statement or equation that a reference names, while it is hovered or has the focus.

const REFERENCE = ".bd-article a.reference.internal[href*='#']:not(dialog *, .preview *)";
const SHOWN = "div.proof, div.exercise, div.math";
const DELAY = 200; // milliseconds: to pass over a link, or to cross from it to its preview
const GAP = 8; // pixels

const preview = Object.assign(document.createElement("div"), { id: "preview", className: "preview", role: "tooltip" });
const pages = new Map([[location.pathname, document]]);
let wanted, timer;

async function pageAt({ pathname }) {
  if (!pages.has(pathname)) {
    const response = await fetch(pathname);
    if (!response.ok) throw new Error(response.statusText);
    pages.set(pathname, new DOMParser().parseFromString(await response.text(), "text/html"));
  }
  return pages.get(pathname);
}

function copyOf(target, address) {
  const copy = target.cloneNode(true);
  for (const part of copy.querySelectorAll(".written, .headerlink, .cell, .dropdown")) part.remove();
  for (const part of [copy, ...copy.querySelectorAll("[id]")]) part.removeAttribute("id");
  for (const link of copy.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), address);
  return copy;
}

// Below the link or above it, whichever has more room.
function placeBy(link) {
  const { top, bottom, left } = link.getBoundingClientRect();
  const isBelow = innerHeight - bottom > top;
  const rightmost = document.documentElement.clientWidth - preview.offsetWidth - GAP;
  Object.assign(preview.style, {
    left: `${Math.max(GAP, Math.min(left - 4 * GAP, rightmost))}px`,
    top: isBelow ? `${bottom + GAP}px` : "",
    bottom: isBelow ? "" : `${innerHeight - top + GAP}px`,
    maxHeight: `${(isBelow ? innerHeight - bottom : top) - 2 * GAP}px`,
  });
}

async function show(link) {
  // With no connection there is no preview, and the link is still a link.
  const page = await pageAt(link).catch(() => undefined);
  const target = page?.getElementById(decodeURIComponent(link.hash.slice(1)));
  if (link !== wanted || !target?.matches(SHOWN)) return;
  preview.replaceChildren(copyOf(target, link.href));
  link.closest(".bd-article").append(preview);
  link.setAttribute("aria-describedby", preview.id);
  placeBy(link);
}

function hide() {
  clearTimeout(timer);
  wanted?.removeAttribute("aria-describedby");
  wanted = undefined;
  preview.remove();
}

function turnTo(element) {
  clearTimeout(timer);
  const link = element.closest?.(REFERENCE);
  if (preview.contains(element) || link === wanted) return;
  timer = setTimeout(() => {
    hide();
    wanted = link ?? undefined;
    if (link) show(link);
  }, DELAY);
}

// A finger's tap follows the link, and needs no preview.
addEventListener("pointermove", (event) => event.pointerType === "mouse" && turnTo(event.target));
addEventListener("focusin", ({ target }) => target.matches?.(":focus-visible") && turnTo(target));
addEventListener("keydown", ({ key }) => key === "Escape" && hide());
addEventListener("click", ({ target }) => (preview.contains(target) && !target.closest("a")) || setTimeout(hide));
addEventListener("scroll", () => preview.isConnected && placeBy(wanted));
