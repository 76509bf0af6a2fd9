// Search ignores case, accents, and the difference between typed and typeset punctuation.

export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/\p{M}|\u00ad/gu, "")
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[‐-―−]/g, "-")
    .replace(/\s+/g, " ")
    .toLowerCase();

// Words, and whole phrases where they are in quotation marks.
export const termsOf = (search) =>
  [...folded(search).matchAll(/"([^"]*)"?|[^\s"]+/g)].map(([word, phrase]) => phrase?.trim() ?? word).filter(Boolean);
