// Hands the reader a notebook or a page of Markdown, which learns the site's address on the way.
const NO_ADDRESS = "https://book.invalid/"; // as in site/notebooks/address.py

export function save(name, text) {
  const root = new URL(document.documentElement.dataset.content_root, location.href);
  // These would end a Markdown link, or begin a formula.
  const address = root.origin + root.pathname.replace(/[()$]/g, (c) => `%${c.charCodeAt(0).toString(16)}`);
  const type = name.endsWith(".md") ? "text/markdown" : "application/x-ipynb+json";
  const href = URL.createObjectURL(new Blob([text.replaceAll(NO_ADDRESS, address)], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
