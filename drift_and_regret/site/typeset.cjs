// Sets formulas with MathJax during the build, so that the reader's browser need not.
//
// Usage: node typeset.cjs MATHJAX_FOLDER FONT_ADDRESS
// It answers each line of JSON with another. [TeX, is it displayed] gets { markup } or { error },
// and null gets { css } for all the formulas so far.
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { allowWrapping } = require("./wrapping.cjs");

const [folder, fontURL] = process.argv.slice(2);

async function main() {
  const MathJax = await require(join(folder, "node-main.js")).init({
    loader: {
      paths: { mathjax: folder },
      load: ["input/tex-full", "output/chtml", "a11y/assistive-mml"],
    },
    // Without these two, a mistake would be printed in red instead of failing the build.
    tex: {
      packages: { "[-]": ["noerrors", "noundefined"] },
      formatError(jax, error) {
        throw new Error(`${error.message} in ${jax.latex}`);
      },
    },
    chtml: { fontURL, scale: 1.12, matchFontHeight: false },
  });
  const { adaptor } = MathJax.startup;
  function answer(formula) {
    if (!formula) return { css: adaptor.textContent(MathJax.chtmlStylesheet()) };
    try {
      const [tex, display] = formula;
      const container = MathJax.tex2chtml(tex, { display });
      if (display) allowWrapping(adaptor, container);
      return { markup: adaptor.outerHTML(container) };
    } catch (error) {
      return { error: error.message };
    }
  }
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  }
}

main();
