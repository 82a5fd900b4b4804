// A still that could not be fetched says so, and is asked for again.

const REASON = "This picture could not be loaded. Check the connection. ";
const STILL = ".figure-drawing img";

function retry() {
  for (const notice of document.querySelectorAll(".still-failed")) {
    for (const image of notice.parentElement.querySelectorAll("img")) image.src = image.src;
    notice.remove();
  }
}

function failed(image) {
  const box = image.parentElement;
  if (box.querySelector(".still-failed")) return;
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Try again", onclick: retry });
  const notice = Object.assign(document.createElement("p"), { className: "still-failed" });
  notice.append(REASON, button);
  box.append(notice);
}

addEventListener("error", ({ target }) => target.matches?.(STILL) && failed(target), true);
addEventListener("online", retry);
