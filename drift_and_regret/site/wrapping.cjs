// Divides a displayed formula into nested parts, between which a narrow screen may end a line.

const RELATIONS = "=<>≤≥≈∼⇒⟹⟺⊆";
const [OPENING, CLOSING] = ["([{⌈⌊⟨", ")]}⌉⌋⟩"];

exports.allowWrapping = (adaptor, container) => {
  const partOf = (nodes) => adaptor.node("mjx-part", {}, nodes);

  // The character that a node shows, if it shows just one.
  function sign(node) {
    const glyphs = adaptor.tags(node, "mjx-c");
    const code = glyphs.length === 1 && adaptor.getAttribute(glyphs[0], "class")?.match(/mjx-c([0-9A-F]+)/);
    return code ? String.fromCodePoint(parseInt(code[1], 16)) : undefined;
  }

  const isQuad = (node) => /width: [12]em/.test(adaptor.outerHTML(node)) && !adaptor.tags(node, "mjx-c").length;
  const isSpaced = (node, signs) => adaptor.hasAttribute(node, "space") && signs.includes(sign(node));
  // From the best place to break to the worst. Only the last may be inside brackets.
  const STARTS_PART = [
    (node, before, depth) => !depth && isQuad(before),
    (node, before, depth) => !depth && isSpaced(node, RELATIONS),
    (node, before, depth) => !depth && isSpaced(node, "+−×⋅"),
    (node, before) => isSpaced(node, `${RELATIONS}+−`) || [",", ":"].includes(sign(before)),
  ];

  function divided(nodes, [startsPart, ...finer]) {
    if (!startsPart) return nodes;
    const parts = [];
    let depth = 0;
    nodes.forEach((node, at) => {
      if (at === 0 || startsPart(node, nodes[at - 1], depth)) parts.push([]);
      parts.at(-1).push(node);
      depth += OPENING.includes(sign(node)) - CLOSING.includes(sign(node));
    });
    if (parts.length === 1) return divided(nodes, finer);
    return parts.map((part) => partOf(divided(part, finer)));
  }

  const math = adaptor.firstChild(container);
  const nodes = [...adaptor.childNodes(math)];
  if (nodes.length < 2) return; // a table has its own lines
  nodes.forEach((node) => adaptor.remove(node));
  adaptor.append(math, partOf(divided(nodes, STARTS_PART)));
};
