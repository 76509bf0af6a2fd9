// The keyboard's short cuts. None of them works while something is being typed.

import { magnify } from "./closeup.js";
import { byId } from "./dom.js";
import { showView, stepCloseup, zoomTo } from "./game.js";
import { togglePanel } from "./print.js";
import { change, state } from "./store.js";

const zoomBy = (percent) => () => zoomTo(state.zoom[state.view] + percent);
const g = () => change({ guides: !state.guides });

const ON_THE_PAGE = {
  g,
  p: togglePanel,
  1: () => showView("pieces"),
  2: () => showView("sheets"),
  3: () => showView("booklet"),
  4: () => showView("numbers"),
  "/": () => {
    byId("search").focus();
    byId("search").select();
  },
  "+": zoomBy(10),
  "=": zoomBy(10),
  "-": zoomBy(-10),
};
const IN_THE_CLOSEUP = {
  g,
  arrowleft: () => stepCloseup(-1),
  arrowright: () => stepCloseup(1),
  0: () => magnify(0),
  "+": () => magnify(1),
  "=": () => magnify(1),
  "-": () => magnify(-1),
};

function leave(event) {
  if (state.listed) {
    change({ listed: false });
    byId("status").focus();
  } else if (event.target === byId("search")) {
    event.preventDefault(); // the search stays, so that its results can be walked through
    (byId("groups").querySelector("section:not([hidden]) .faces") ?? byId("guides")).focus();
  } else if (state.panel && byId("panel").contains(event.target)) {
    change({ panel: false });
    byId("print").focus();
  }
}

export function onKey(event) {
  const { target } = event;
  if (event.key === "Escape") return leave(event);
  const isTyping = target.matches("select, input:not([type=range], [type=checkbox], [type=radio])");
  const isPanning = target === byId("stage") && state.magnified > 1 && event.key.startsWith("Arrow");
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping || isPanning) return;
  const [keys, key] = [byId("closeup").open ? IN_THE_CLOSEUP : ON_THE_PAGE, event.key.toLowerCase()];
  if (document.body.dataset.showing === "game" && Object.hasOwn(keys, key)) {
    event.preventDefault();
    keys[key]();
  }
}
