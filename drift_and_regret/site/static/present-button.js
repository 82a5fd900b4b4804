// Answers the Present buttons. All else is fetched only for a reader who presents.
import { SLIDES } from "./slide-kinds.js";

const BUTTON = '[data-action="present"]';
const FAILED = "Presenting could not be loaded. Check the connection, then reload the page.";

async function load(near) {
  try {
    return await import("./present.js");
  } catch {
    document.querySelector(".present-failed")?.remove();
    const notice = { className: "link-notice present-failed", role: "alert", textContent: FAILED };
    (near ?? document.querySelector(".bd-article")).prepend(Object.assign(document.createElement("p"), notice));
    return undefined;
  }
}

// A reader's own figures come later, so the document listens for all of them.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest(BUTTON);
  if (button) (await load(button.closest(".book-figure")))?.presentFrom(button);
});
document.documentElement.toggleAttribute("data-can-present", true);

if (document.querySelector(SLIDES)) {
  document.querySelector(".btn-fullscreen-button")?.insertAdjacentHTML(
    "beforebegin",
    `<button type="button" class="btn btn-sm pst-navbar-icon" data-action="present" title="Present from here"
      aria-label="Present from here"><span class="btn__icon-container"><i class="fas fa-display"></i></span></button>`,
  );
}
if (new URLSearchParams(location.search).has("present")) load().then((view) => view?.presentAddress());
