// The book's cells, as site/extension/editors.py describes them, and the editors' style sheet.
const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
style.href = new URL("editor.css", import.meta.url);
document.head.append(style);

const [response] = await Promise.all([
  fetch(new URL("cells.json", import.meta.url)),
  new Promise((resolve) => (style.onload = style.onerror = resolve)),
]);
export const { prelude, chapters, givenBack } = await response.json();

export const byName = new Map(
  chapters.flatMap((chapter) => chapter.cells.map((cell) => [cell.name, Object.assign(cell, { chapter })])),
);
