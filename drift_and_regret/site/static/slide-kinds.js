// What on a page can be a slide.
export const SLIDES =
  ".book-figure, .proof:is(.theorem, .lemma, .corollary, .proposition, .definition, .algorithm)";
