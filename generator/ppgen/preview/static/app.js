// Draws the whole page from the store, whenever that changes.

import { drawCloseup, showCloseup } from "./closeup.js";
import { byId, setText } from "./dom.js";
import { focusTile, goTo, leaveGame, showGame } from "./game.js";
import { onKey } from "./keys.js";
import { listen } from "./link.js";
import { showOutside } from "./outside.js";
import { showPanel } from "./print.js";
import { showBanner, showStatus } from "./problems.js";
import { showShelf, showTable } from "./shelf.js";
import { record, state, subscribe } from "./store.js";

let lastCloseup = null;

// The page that is asked for, if ppgen has what it would show.
function pageNow() {
  const session = record("session");
  if (!session) return "game";
  if (state.page === "pdf" && session.pdf) return "pdf";
  return state.page === "shelf" || !session.game ? "shelf" : "game";
}

function render() {
  const page = pageNow();
  const title = { game: record("game")?.title, shelf: "Print-and-play games", pdf: record("session")?.pdf?.name }[page];
  setText(byId("title"), title ?? "ppgen preview");
  const sign = page === "game" && record("status")?.counts.error ? "⚠ " : "";
  document.title = `${sign}${title ? `${title} · ` : ""}ppgen preview`;
  document.body.dataset.showing = page;
  document.body.classList.toggle("guides", state.guides);
  for (const part of document.querySelectorAll("[data-page]")) part.hidden = part.dataset.page !== page;
  showStatus(goTo);
  showCloseup(page === "game");
  showBanner(page);
  document.documentElement.style.setProperty("--top", `${byId("top").offsetHeight}px`);
  if (page === "game") {
    showPanel();
    showTable();
    showGame();
  } else {
    leaveGame();
    (page === "pdf" ? showOutside : showShelf)();
  }
  if (byId("closeup").open) drawCloseup();
  else if (lastCloseup) focusTile(lastCloseup);
  lastCloseup = byId("closeup").open ? state.closeup : null;
}

addEventListener("keydown", onKey);
addEventListener("submit", (event) => event.preventDefault());
subscribe(render);
render();
listen();
