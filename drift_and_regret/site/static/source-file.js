// The theme's download button: the file learns the site's address, and takes the reader's code.
const NO_ADDRESS = "https://book.invalid/"; // as in site/notebooks/address.py

export function save(name, text) {
  const root = new URL(document.documentElement.dataset.content_root, location.href);
  // These would end a Markdown link, or begin a formula.
  const address = root.origin + root.pathname.replace(/[()$]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const type = name.endsWith(".md") ? "text/markdown" : "application/x-ipynb+json";
  const href = URL.createObjectURL(new Blob([text.replaceAll(NO_ADDRESS, address)], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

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
