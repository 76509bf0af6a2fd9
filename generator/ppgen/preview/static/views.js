// The groups of tiles in one view. Only tiles on or near the screen are drawn.

import { button, element, setChildren, setText } from "./dom.js";
import { save, tellOnScreen } from "./link.js";
import { folded, termsOf } from "./search.js";
import { record } from "./store.js";
import { Tile, draw } from "./tiles.js";

const SETTLE_MS = 25;
const [BOTH, FRONT, BACK] = [[0, 2], [0, 1], [1, 2]];

class Group {
  constructor(name, view) {
    this.title = element("h2");
    this.title.tabIndex = -1;
    this.tag = element("span", "tag", "optional");
    this.tag.title = "The whole game’s PDF leaves this out";
    this.detail = element("p");
    this.list = element("div", "tiles");
    const words = view === "sheets" ? "PDF of these sheets" : "PDF";
    const pdf = name && button("plain", () => save(pdf, "/pdf", { query: { component: name, view } }), words);
    if (pdf) pdf.title = "Download this component alone";
    const heading = element("div", "heading", this.title, this.tag, this.detail, pdf);
    this.node = element("section", "", heading, this.list);
    this.node.dataset.component = name;
    [this.label, this.count] = [element("span", "name"), element("span", "count")];
    this.link = button("", () => this.node.scrollIntoView(), this.label, this.count);
  }
}

export class View {
  // `open(tile)` shows a tile close up.
  constructor(name, open) {
    Object.assign(this, { name, open, groups: new Map(), tiles: new Map(), chosen: null });
    this.node = element("div", `view ${name}`);
    this.inView = new Set();
    this.byNode = new WeakMap();
    this.observer = new IntersectionObserver((seen) => this.notice(seen), { rootMargin: "150px" });
  }

  // Brings the elements in line with the records, the search, and the piece that a problem led to.
  update(search, chosen) {
    const terms = termsOf(search);
    const [oldGroups, oldTiles] = [this.groups, this.tiles];
    [this.groups, this.tiles] = [new Map(), new Map()];
    for (const listed of record(this.name)?.groups ?? []) {
      const group = oldGroups.get(listed.name) ?? new Group(listed.name, this.name);
      this.groups.set(listed.name, group);
      const title = folded(listed.title);
      const own = terms.filter((term) => !title.includes(term));
      const tiles = this.tilesOf(listed, oldTiles);
      const found = tiles.filter((tile) => (tile.shared ? !own.length : tile.matches(own)));
      setChildren(group.list, found.map((tile) => tile.node));
      setText(group.title, listed.title);
      setText(group.label, listed.title);
      group.tag.hidden = !listed.optional;
      setText(group.detail, listed.detail);
      setText(group.count, String(found.filter((tile) => !tile.shared).length));
      group.node.hidden = group.link.disabled = terms.length > 0 && !found.length;
      group.link.classList.toggle("faulty", tiles.some((t) => t.node.classList.contains("faulty")));
    }
    for (const [id, tile] of oldTiles) {
      if (this.tiles.has(id)) continue;
      this.observer.unobserve(tile.node);
      this.inView.delete(tile);
    }
    setChildren(this.node, [...this.groups.values()].map((group) => group.node));
    this.chosen?.node.classList.remove("chosen");
    this.chosen = chosen && this.tileOf(chosen);
    this.chosen?.node.classList.add("chosen");
  }

  tileOf({ entry, index, side }) {
    const group = side ? record(this.name)?.groups.find(({ entries }) => entries.includes(entry)) : null;
    return this.tiles.get(`back:${group?.name}`) ?? this.tiles.get(`${entry}/${index}`);
  }

  // A back that a whole deck shares is shown once, ahead of the fronts.
  tilesOf(group, earlier) {
    const entries = group.entries.map((key) => [key, record(key)]);
    const drawn = entries.filter(([, entry]) => entry.tiles[0].sides[0]?.picture);
    const backs = drawn.flatMap(([, entry]) => entry.tiles.map((tile) => tile.sides[1]?.picture));
    const shared =
      this.name === "pieces" && backs.length > 1 && backs.every((back) => back && back === backs[0]);
    const tiles = [];
    const add = (id, ...content) => {
      const tile = earlier.get(id) ?? this.newTile();
      tile.set(...content);
      this.tiles.set(id, tile);
      tiles.push(tile);
      return tile;
    };
    if (shared) {
      const heading = { title: "Back", detail: "on all" };
      const back = add(`back:${group.name}`, ...drawn[0], 0, BACK, heading);
      back.shared = true;
      back.node.classList.add("shared");
    }
    for (const [key, entry] of entries) {
      entry.tiles.forEach((_, n) => add(`${key}/${n}`, key, entry, n, shared ? FRONT : BOTH));
    }
    return tiles;
  }

  newTile() {
    const tile = new Tile(this.open);
    this.byNode.set(tile.node, tile);
    this.observer.observe(tile.node);
    return tile;
  }

  notice(seen) {
    for (const { target, isIntersecting } of seen) {
      this.inView[isIntersecting ? "add" : "delete"](this.byNode.get(target));
    }
    // What only flies past in a long scroll is never asked for.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.draw(), SETTLE_MS);
  }

  draw() {
    if (!this.node.isConnected) return;
    const tiles = [...this.inView].filter((tile) => tile.node.isConnected);
    draw(tiles);
    tellOnScreen(tiles.map((tile) => tile.key));
  }
}
