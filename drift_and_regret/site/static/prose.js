// A student's Markdown with its formulas set. It runs nothing, and links and pictures stay as typed.
import MarkdownIt from "../vendor/markdown-it/index.js";
import temml from "../vendor/temml/index.js";

const markdown = new MarkdownIt().disable(["link", "image", "autolink", "reference"]);
// Code and escapes come first, so that a dollar sign in them opens nothing.
const PARTS = /(`+)[^]*?\1|\\[\\$]|\$\$([^]+?)\$\$|(\\begin\{([a-z]+\*?)\}[^]*?\\end\{\4\})|\$((?:\\.|[^$\\])+)\$/g;
const HELD = /\uE000(\d+)\uE000/; // stands for a formula while the Markdown is read

const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
style.href = new URL("../vendor/temml/Temml-Local.css", import.meta.url);
document.head.append(style);

function formula({ tex, displayMode }) {
  const element = document.createElement("span");
  try {
    temml.render(tex, element, { displayMode, throwOnError: true });
  } catch (error) {
    return Object.assign(document.createElement("code"), { textContent: tex, title: error.message, className: "written-fault" });
  }
  return element;
}

export function setProse(element, text) {
  const formulas = [];
  const held = text.replaceAll("\uE000", "").replace(PARTS, (whole, ticks, displayed, environment, name, inline) => {
    const tex = displayed ?? environment ?? inline;
    return tex ? `\uE000${formulas.push({ tex, displayMode: !inline }) - 1}\uE000` : whole;
  });
  element.innerHTML = markdown.render(held);
  const parents = [...element.querySelectorAll("*")];
  for (const node of parents.flatMap((parent) => [...parent.childNodes]).filter((each) => each instanceof Text)) {
    node.replaceWith(...node.data.split(HELD).map((part, i) => (i % 2 && formulas[part] ? formula(formulas[part]) : part)));
  }
}
