// The page's one store. Controls call `change`; the listener then draws the page from `state`.

// What a reload keeps.
const KEPT = ["page", "view", "guides", "zoom", "search", "scroll", "closeup", "panel", "asked", "imposing", "game"];

// What belongs to one game, and goes when another is opened.
export const OF_A_GAME = { view: "pieces", search: "", scroll: {}, closeup: null, chosen: null, asked: {}, numbers: null };

export const state = {
  ...OF_A_GAME,
  // From ppgen, by name, as preview/records.py makes them. An unchanged record keeps its identity.
  records: new Map(),
  run: "",
  version: 0, // of the last news
  connected: true,
  page: "game", // or shelf, or pdf
  game: null,
  guides: false,
  zoom: { pieces: innerWidth > 720 ? 80 : 65, sheets: 30, booklet: 100, numbers: 60 },
  magnified: 1, // the close-up, against the size that fits
  panel: false,
  listed: false, // whether the problems are
  refusal: null, // a heading and problems: why the last request failed
  dismissed: "", // the banner that was closed
  working: "", // what the page is waiting for
  shelf: null,
  imposing: null, // what is asked of a dropped PDF
  imposed: null,
  ...JSON.parse(sessionStorage.getItem("ppgen")),
};

export const record = (name) => state.records.get(name);

let listener = () => {};

export function subscribe(draw) {
  listener = draw;
}

// For what changes nothing on the page, such as the scroll position.
export function remember(changes) {
  Object.assign(state, changes);
  sessionStorage.setItem("ppgen", JSON.stringify(Object.fromEntries(KEPT.map((key) => [key, state[key]]))));
}

export function change(changes = {}) {
  remember(changes);
  listener();
}
