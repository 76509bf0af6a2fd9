// The shelf of games, and files that are dropped on the page.

import { button, byId, element, fill, on, setText } from "./dom.js";
import { get, post, save } from "./link.js";
import { note } from "./problems.js";
import { change, record, state } from "./store.js";

let listedIn = "";
let isDrawingCover = false;

export function showShelf() {
  const most = record("session").most_megabytes;
  setText(byId("drop-limit"), `CSV, TSV, xlsx, ods or PDF, up to ${most} MB. It stays on this computer.`);
  if (listedIn !== state.run) {
    listedIn = state.run;
    get("/shelf").then((shelf) => change({ shelf }));
  }
  fill(byId("games"), [state.shelf, record("session").game], () => {
    if (!state.shelf) return [element("p", "nothing", "Looking for games…")];
    return [...new Set(state.shelf.map((game) => game.group))].map((group) => {
      const games = state.shelf.filter((game) => game.group === group).map(boxOf);
      return element("section", "", element("div", "heading", element("h2", "", group)), element("div", "cards", ...games));
    });
  });
  nextCover();
}

// One at a time, as ppgen would draw all that were asked for before it opened a game.
function nextCover() {
  const cover = byId("games").querySelector("img:not([src])");
  if (!cover || isDrawingCover || byId("shelf").hidden) return;
  isDrawingCover = true;
  cover.onload = cover.onerror = () => {
    isDrawingCover = false;
    nextCover();
  };
  cover.src = cover.dataset.address;
}

function boxOf({ key, title, description, facts }) {
  const cover = Object.assign(new Image(), { alt: "" });
  cover.dataset.address = `/cover?game=${key}`;
  const isOpen = key === record("session").game;
  const open = async () => {
    if (isOpen || (await post("/open", { query: { game: key }, failed: "That game cannot be opened." }))) {
      change({ page: "game", refusal: null });
      byId("views").firstElementChild.focus();
    }
  };
  return button(
    "card game",
    open,
    element("span", "cover", cover),
    element("strong", "", title, isOpen && element("span", "tag", "open")),
    element("span", "", description),
    element("span", "soft", facts),
  );
}

export function showTable() {
  const table = record("session")?.table;
  byId("from-table").hidden = !table;
  if (!table) return;
  setText(byId("table-name"), `This deck is made from ${table.name}. Download it to keep it, add pictures and edit it.`);
  fill(byId("table-notes"), table, () => table.problems.map((problem) => note(problem)));
}

async function drop(file) {
  const [failed, most] = [`${file.name} cannot be used.`, record("session").most_megabytes];
  if (file.size > most * 1e6) {
    const hint = "ppgen new --from and ppgen impose take larger files, in a terminal";
    return change({ refusal: [failed, [{ severity: "error", message: `it is larger than ${most} MB`, hint }]] });
  }
  change({ working: `Reading ${file.name}…`, refusal: null, closeup: null });
  const reply = await post("/drop", { query: { name: file.name }, body: file, failed });
  const isPdf = reply && (await reply.json()).is_pdf;
  change({ working: "", ...(reply && { page: isPdf ? "pdf" : "game" }), ...(isPdf && { imposing: null, imposed: null }) });
}

on("home", "click", () => {
  listedIn = "";
  const isBack = state.page === "shelf" && record("session")?.game;
  change({ page: isBack ? "game" : "shelf", refusal: null });
});
on("pick", "click", () => byId("file").click());
on("file", "change", async ({ target }) => {
  if (target.files[0]) await drop(target.files[0]);
  target.value = "";
});
on("save-game", "click", () => save(byId("save-game"), "/game", { failed: "The game cannot be saved." }));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  document.body.classList.remove("dropping");
  if (!files.length) return;
  event.preventDefault();
  if (files.length === 1) drop(files[0]);
  else change({ refusal: ["Drop one file at a time.", []] });
});
