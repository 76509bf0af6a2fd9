// The close-up: one tile, its faults outlined, and the box behind whatever is pointed at.

import { button, byId, element, fill, on, setText } from "./dom.js";
import { get } from "./link.js";
import { note } from "./problems.js";
import { change, record, state } from "./store.js";
import { Tile, draw } from "./tiles.js";

const STEPS = [1, 1.5, 2, 3, 4, 6];
const [MARGIN, CAPTION, NARROW, MOST_PER_MM] = [28, 44, 720, 16]; // pixels
const HINT = "Point at anything to see where it comes from.";

const tile = new Tile();
let boxes = [];
let boxesOf;

export function openCloseup({ key, entry, index }) {
  change({ closeup: { key, id: entry.id ?? key, index, run: state.run }, magnified: 1 });
}

// `tiles` are those that can be stepped through.
export function step(tiles, by) {
  const next = tiles[tiles.findIndex((t) => t.key === tile.key && t.index === tile.index) + by];
  if (next) change({ closeup: { key: next.key, id: next.entry.id ?? next.key, index: next.index, run: state.run } });
}

export function magnify(by) {
  const stage = byId("stage");
  const middle = [
    (stage.scrollLeft + stage.clientWidth / 2) / stage.scrollWidth,
    (stage.scrollTop + stage.clientHeight / 2) / stage.scrollHeight,
  ];
  change({ magnified: by ? (STEPS[STEPS.indexOf(state.magnified) + by] ?? state.magnified) : 1 });
  stage.scrollTo(middle[0] * stage.scrollWidth - stage.clientWidth / 2, middle[1] * stage.scrollHeight - stage.clientHeight / 2);
}

// Keys last as long as one preview. In the next, a piece is found by its component and name.
function keyOf({ key, id, run }) {
  if (run === state.run && record(key)) return key;
  const keys = record(state.view)?.groups.flatMap((group) => group.entries) ?? [];
  return keys.find((other) => (record(other).id ?? other) === id);
}

export function showCloseup(isWanted) {
  const dialog = byId("closeup");
  const key = isWanted && state.closeup && keyOf(state.closeup);
  const entry = key && record(key);
  if (!entry || !entry.tiles[state.closeup.index]) {
    const status = record("status");
    const mayCome = isWanted && state.closeup && (!status || status.busy || status.broken.length);
    if (!mayCome && dialog.open) dialog.close();
    if (!mayCome) state.closeup = null;
    return;
  }
  state.closeup = { ...state.closeup, key, id: entry.id ?? key, run: state.run };
  dialog.className = state.view;
  if (!dialog.open) dialog.showModal();
  tile.set(key, entry, state.closeup.index, [0, 2]);
  setText(byId("fit"), state.magnified === 1 ? "Fit" : `${state.magnified}×`);
  byId("closeup-guides").ariaPressed = state.guides;
  showFaults();
  fetchBoxes();
}

// Once the banner has its place, as the picture takes the room that is left.
export function drawCloseup() {
  const [stage, shapes] = [byId("stage"), tile.sides.map((side) => side.shape)];
  const isStacked = innerWidth <= NARROW;
  const widths = shapes.map((shape) => shape.width + (state.view === "booklet" ? 0 : 2 * shape.bleed + 2));
  const across = isStacked ? Math.max(...widths) : widths.reduce((sum, width) => sum + width);
  const down = Math.max(...shapes.map((shape) => shape.height + 2 * shape.bleed));
  const height = isStacked ? innerHeight - 4 * CAPTION : stage.offsetHeight - 2 * MARGIN - CAPTION;
  const fit = Math.min((stage.offsetWidth - 2 * MARGIN) / across, Math.max(height, 320) / down, MOST_PER_MM);
  stage.style.setProperty("--mm", `${fit * state.magnified}px`);
  draw([tile]);
}

function showFaults() {
  const { problems, sides } = tile;
  fill(byId("closeup-notes"), [problems, tile.entry.stale], () => [
    ...problems.map((problem, n) => note(problem, n + 1)),
    ...tile.keptNote(),
  ]);
  sides.forEach((side, index) =>
    fill(side.over, [problems, side.shapeName], () =>
      problems.map((p, n) => p.side === index && side.outline(`fault ${p.severity}`, p.area, String(n + 1))),
    ),
  );
}

async function fetchBoxes() {
  if (boxesOf?.entry === tile.entry && boxesOf.index === tile.index) return;
  const own = (boxesOf = { entry: tile.entry, index: tile.index });
  boxes = [];
  point(null);
  byId("boxes").replaceChildren();
  const found = await Promise.all(tile.sides.map((_, n) => get("/boxes", { side: `${tile.key}/${tile.index}/${n}` })));
  if (own !== boxesOf) return;
  boxes = found.flatMap((some, side) => (some ?? []).map((box) => ({ ...box, side })));
  byId("boxes").replaceChildren(...boxes.map(listed));
}

const nameOf = (box) => [box.kind, box.art || box.field].filter(Boolean).join(": ");

function listed(box) {
  const where = element("span", "where", `${box.file}:${box.line}`);
  const made = button("", () => point(box), element("span", "name", nameOf(box)), where);
  made.addEventListener("focus", () => point(box));
  made.addEventListener("pointerenter", () => point(box));
  return made;
}

function point(box) {
  byId("stage").querySelector(".aim")?.remove();
  tile.sides[box?.side]?.over.append(tile.sides[box.side].outline("aim", box.area));
  fill(byId("pointed"), box, () => {
    if (!box) return [element("p", "soft", HINT)];
    const place = [box.file, box.line && `line ${box.line}`, box.column && `column ${box.column}`];
    return [
      element("p", "message", nameOf(box)),
      element("p", "where", place.filter(Boolean).join(", ")),
      box.cell && element("p", "where", `cell ${box.cell}, under ${box.field}`),
    ];
  });
}

// The smallest box under the pointer, since a frame that is drawn last would hide all the others.
function pointAt({ target, clientX, clientY }) {
  const index = tile.sides.findIndex((side) => side.node.contains(target));
  if (index < 0) return;
  const { node, shape } = tile.sides[index];
  const frame = node.getBoundingClientRect();
  const [x, y] = [((clientX - frame.x) / frame.width) * shape.width, ((clientY - frame.y) / frame.height) * shape.height];
  const under = boxes.filter(({ side, area: [left, top, width, height] }) =>
    side === index && x >= left && x <= left + width && y >= top && y <= top + height);
  point(under.toReversed().sort((a, b) => a.area[2] * a.area[3] - b.area[2] * b.area[3])[0] ?? null);
}

byId("stage").append(tile.node);
on("stage", "pointermove", pointAt);
on("stage", "pointerdown", pointAt);
on("smaller", "click", () => magnify(-1));
on("larger", "click", () => magnify(1));
on("fit", "click", () => magnify(0));
on("closeup-guides", "click", () => change({ guides: !state.guides }));
on("leave", "click", () => change({ closeup: null }));
on("closeup", "cancel", (event) => {
  event.preventDefault();
  change({ closeup: null });
});
