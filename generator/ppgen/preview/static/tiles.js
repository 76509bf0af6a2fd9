// A tile: one piece, sheet or spread, with its caption and its errors.

import { button, element, plural, setChildren, setText } from "./dom.js";
import { note } from "./problems.js";
import { folded } from "./search.js";
import { Side } from "./side.js";

export class Tile {
  // With `open`, its faces are a button.
  constructor(open) {
    this.sides = [];
    this.faces = open ? button("faces", () => open(this)) : element("div", "faces");
    this.title = element("span", "name");
    this.title.dir = "auto";
    this.flag = element("span", "flag");
    this.detail = element("span", "detail");
    this.notes = element("div", "notes");
    const caption = element("figcaption", "", this.title, this.flag, this.detail);
    this.node = element("div", "tile", element("figure", "", this.faces, caption), this.notes);
  }

  // Shows the range `[from, to]` of the sides of an entry's tile `index`.
  set(key, entry, index, range, heading) {
    const state = `${index} ${range} ${heading?.title} ${heading?.detail}`;
    if (entry === this.entry && state === this.state) return;
    const tile = entry.tiles[index];
    const { title, detail } = heading ?? tile;
    // Another piece's picture must not stay under this name while the right one is fetched.
    const identity = `${entry.id ?? key} ${index} ${range[0]}`;
    if (identity !== this.identity) this.sides = [];
    Object.assign(this, { key, entry, index, state, identity, words: null });
    const sides = tile.sides.slice(...range);
    this.sides = sides.map((side, n) => {
      const view = this.sides[n] ?? new Side();
      view.set(side);
      return view;
    });
    setChildren(this.faces, this.sides.map((side) => side.node));
    this.node.style.setProperty("--sides", sides.length);
    this.node.title = heading ? "" : (entry.place ?? "");
    setText(this.title, title);
    setText(this.detail, detail);
    this.problems = entry.problems.filter((p) => p.tile === index && p.side >= range[0] && p.side < range[1]);
    this.showProblems(title);
  }

  showProblems(title) {
    const errors = this.problems.filter((problem) => problem.severity === "error");
    const warnings = this.problems.length - errors.length;
    const counts = [errors.length && plural(errors.length, "error"), warnings && plural(warnings, "warning")];
    if (this.faces.type) this.faces.ariaLabel = [title, ...counts].filter(Boolean).join(", ");
    this.flag.hidden = !warnings;
    this.flag.title = `${plural(warnings, "warning")}: click the piece to read`;
    this.node.classList.toggle("faulty", errors.length > 0);
    this.notes.replaceChildren(...errors.map((error) => note(error)), ...(errors.length ? this.keptNote() : []));
  }

  keptNote() {
    return this.entry.stale ? [element("p", "kept", "Showing the last good picture")] : [];
  }

  matches(terms) {
    if (!terms.length) return true;
    const { title, detail, words } = this.entry.tiles[this.index];
    const problems = this.problems.map((p) => `${p.severity} ${p.code}`);
    this.words ??= folded([title, detail, words, this.entry.words, ...problems].join(" "));
    return terms.every((term) => this.words.includes(term));
  }
}

// Measures all before it draws any, so that the browser lays the page out once.
export function draw(tiles) {
  const sides = tiles.flatMap((tile) => tile.sides);
  const widths = sides.map(({ node, shape }) => {
    const trimmed = node.getBoundingClientRect().width;
    return (trimmed * (shape.width + 2 * shape.bleed)) / shape.width;
  });
  sides.forEach((side, n) => widths[n] && side.draw(widths[n]));
}
