// The page of one game: its views, and the place in each.

import { openCloseup, step } from "./closeup.js";
import { byId, on, setChildren, setText } from "./dom.js";
import { showNumbers } from "./numbers.js";
import { change, record, remember, state } from "./store.js";
import { View } from "./views.js";

const PIXELS_PER_MM = 96 / 25.4;
const SHARPEN_MS = 120;

const views = Object.fromEntries(["pieces", "sheets", "booklet"].map((name) => [name, new View(name, openCloseup)]));
let placed = ""; // the view whose scroll position the page has
let sharpen = null;

export function showGame() {
  const [view, zoom] = [views[state.view], state.zoom[state.view]];
  for (const button of byId("views").children) button.ariaPressed = button.dataset.view === state.view;
  byId("guides").ariaPressed = state.guides;
  byId("zoom").value = zoom;
  if (byId("search").value !== state.search) byId("search").value = state.search;
  byId("search").disabled = !view;
  setText(byId("zoom-value"), `${zoom}%`);
  byId("work").style.setProperty("--mm", `${(PIXELS_PER_MM * zoom) / 100}px`);
  view?.update(state.search, state.chosen);
  const groups = [...(view?.groups.values() ?? [])];
  setChildren(byId("groups"), view ? [view.node] : []);
  setChildren(byId("contents"), groups.map((group) => group.link));
  const hasNumbers = !view && showNumbers();
  byId("numbers").hidden = !hasNumbers;
  byId("empty").hidden = hasNumbers || groups.some((group) => !group.node.hidden);
  setText(byId("empty"), groups.length ? `Nothing matches “${state.search}”.` : whyEmpty());
  keepPlace();
  if (!sharpen) view?.draw();
}

function whyEmpty() {
  const status = record("status");
  if (!status || status.busy || (state.view === "numbers" && !state.numbers)) return "Laying out…";
  if (state.view !== "booklet") return `No ${state.view} yet.`;
  if (!record("choices").components.some((component) => component.rules)) {
    return status.broken.length ? "No booklet yet." : "This game has no rulebook.";
  }
  const isChosen = record("choices").components.some((component) => component.rules && component.chosen);
  return isChosen ? "The rulebook has no pages to show." : "The rulebook is left out. Choose it under “Paper and printer”.";
}

// After a reload, the page may have to grow before it can be scrolled to where it was.
function keepPlace() {
  const [here, top] = [`${state.game} ${state.view}`, state.scroll[state.view] ?? 0];
  if (placed === here) return;
  scrollTo(0, top);
  const isWhole = byId("empty").hidden && record("status")?.busy === false;
  placed = scrollY >= top - 1 || isWhole ? here : "";
}

export function leaveGame() {
  if (placed) scrollTo(0, 0);
  placed = "";
}

export function showView(view) {
  change({ view, scroll: { ...state.scroll, [state.view]: scrollY } });
}

// Holds the topmost tile where it is. Pictures stretch at once, and sharpen when the zoom rests.
export function zoomTo(percent) {
  const top = (tile) => tile.node.getBoundingClientRect().top;
  const [anchor] = [...(views[state.view]?.inView ?? [])].filter((tile) => top(tile) > 0).sort((a, b) => top(a) - top(b));
  const before = anchor && top(anchor);
  byId("zoom").value = percent;
  drawSoon();
  change({ zoom: { ...state.zoom, [state.view]: byId("zoom").valueAsNumber } });
  if (anchor && scrollY) scrollBy(0, top(anchor) - before);
}

function drawSoon() {
  clearTimeout(sharpen);
  sharpen = setTimeout(() => {
    sharpen = null;
    change();
  }, SHARPEN_MS);
}

export function stepCloseup(by) {
  step([...views[state.view].tiles.values()].filter((tile) => tile.node.isConnected && !tile.shared), by);
}

// The tile that the close-up showed last takes the focus when it closes.
export function focusTile({ key, index }) {
  const tile = views[state.view]?.tiles.get(`${key}/${index}`);
  if (tile?.node.isConnected && !document.activeElement.closest(".tile.shared")) tile.faces.focus();
}

export function goTo({ entry, tile: index = 0, side, component }) {
  showView("pieces");
  change({ listed: false, search: "", chosen: entry ? { entry, index, side } : null });
  const tile = views.pieces.chosen;
  const heading = views.pieces.groups.get(component)?.title;
  (tile?.node ?? heading)?.scrollIntoView({ block: tile ? "center" : "start" });
  (tile?.faces ?? heading)?.focus({ preventScroll: true, focusVisible: true });
}

for (const button of byId("views").children) button.addEventListener("click", () => showView(button.dataset.view));
on("search", "input", ({ target }) => {
  change({ search: target.value, scroll: {} });
  scrollTo(0, 0);
});
on("zoom", "input", ({ target }) => zoomTo(target.valueAsNumber));
on("guides", "click", () => change({ guides: !state.guides }));
on("before", "click", () => stepCloseup(-1));
on("after", "click", () => stepCloseup(1));
addEventListener("resize", drawSoon);
addEventListener("pagehide", () => placed && remember({ scroll: { ...state.scroll, [state.view]: scrollY } }));
history.scrollRestoration = "manual";
