// Part of the search page, after Sphinx's own scripts. search.py prepares what it reads.
{
  const listing = document.getElementById("search-items");
  const items = [...listing.content.children];
  const pages = JSON.parse(listing.dataset.pages);
  const SHORT = { thm: "theorem", lem: "lemma", cor: "corollary", prop: "proposition", def: "definition", alg: "algorithm", ex: "exercise", eq: "equation" };
  const KINDS = Object.entries(SHORT).flat().concat("example", "remark").join("|");
  const NUMBERED = new RegExp(`\\b(${KINDS})\\.?\\s*(\\d+(?:\\.\\d+)?)`);

  // A Mac types the increment sign for a capital delta.
  const plain = (text) => text.normalize("NFKD").replace(/\p{Mark}/gu, "").replaceAll("∆", "Δ");
  splitQuery = (query) => plain(query).replace(/['’]s\b/g, "").match(/\p{Script=Greek}|(?:(?!\p{Script=Greek})[\p{L}\p{N}_])+/gu) ?? [];

  const phrase = (text) => `${splitQuery(text.toLowerCase()).join(" ")} `.replace(/^the /, "");

  // Sphinx takes the best result from the end.
  const results = (test) =>
    items
      .filter((item) => test(item.dataset, item.textContent))
      .map(({ dataset, innerHTML }) => [dataset.page, innerHTML, `#${dataset.anchor}`, dataset.place, 100])
      .reverse();

  const searchText = Search._performSearch;
  Search._performSearch = (query, ...terms) => {
    const [, kind, number] = query.toLowerCase().replace(/(?:eq\w*\.?\s*)?\((\d+\.\d+)\)/, "equation $1").match(NUMBERED) ?? [];
    if (kind) return results(({ label }) => label === `${SHORT[kind] ?? kind} ${number}`);
    const sought = plain(query).trim().replace(/^\$?\\?(var(?=eps|phi|rho|theta))?|[_^*($]\S*$/g, "");
    const isSought = ({ keys, label }) => (keys ? keys.split(" ").includes(sought) : label.split(" ")[1] === sought);
    const isTitled = ({ keys }, words) => !keys && words.includes(": ") && phrase(words.replace(/^.*?: /, "")).startsWith(phrase(query));
    return [...searchText(query, ...terms), ...results(isTitled), ...results(isSought)];
  };

  // Of equally good pages, the earlier comes first.
  Scorer.score = ([page, , , , score]) => score - pages.indexOf(page) / 1000;

  // The extract is from the first passage with a word of the query in it, and prose comes before code.
  const isHit = ({ textContent }, stems) => [...stems].some((stem) => plain(textContent).toLowerCase().includes(stem));
  const wordsOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.split(/(?<=\S)(?=\s)/).map((word) => new Text(word));
    return node.localName === "math" ? [node] : [...node.childNodes].flatMap(wordsOf);
  };
  Search.makeSearchSummary = (html, stems, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const within = page.getElementById(anchor.slice(1)) ?? page.querySelector(".bd-article");
    const passages = [...within.querySelectorAll("p"), ...within.querySelectorAll("pre")];
    const words = wordsOf(passages.find((each) => isHit(each, stems)) ?? passages[0] ?? within);
    const start = Math.max(0, words.findIndex((word) => isHit(word, stems)) - 15);
    const extract = Object.assign(document.createElement("p"), { className: "context" });
    extract.append(start ? "…" : "", ...words.slice(start, start + 45), words[start + 45] ? " …" : "");
    return extract;
  };
  // Extracts are read from the pages, which must be as new as the index.
  DOCUMENTATION_OPTIONS.FILE_SUFFIX += new URL(document.currentScript.previousElementSibling.src).search;
}
