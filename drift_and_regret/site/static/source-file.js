// The theme's download button, whose file takes the reader's work.
import { save } from "./saving.js";

async function download({ href }) {
  const name = decodeURIComponent(href.split("/").at(-1));
  const response = await fetch(href, { cache: "no-cache" });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const text = await response.text();
  save(name, document.querySelector(".editor-edited, .written textarea") ? (await import("./work.js")).withEdits(name, text) : text);
}

for (const link of document.querySelectorAll("a.btn-download-source-button")) {
  link.onclick = (event) => {
    event.preventDefault();
    download(link).catch(() => alert("The file could not be fetched. Check your connection, and try again."));
  };
}
