// A dropped PDF: a booklet of it, or its cards, with their grid drawn over each page.

import { byId, drawing, element, fill, on, setChildren, setOptions, setText, setValue } from "./dom.js";
import { post, save } from "./link.js";
import { MODES, choose } from "./print.js";
import { note } from "./problems.js";
import { change, record, state } from "./store.js";

const BACKS = [
  ["", "For ppgen to find"],
  ["none", "Not in the file"],
  ["even", "On every second page"],
  ["odd", "Each before its front"],
  ["first", "On the first page"],
  ["last", "On the last page"],
  ["after", "After all the fronts"],
  ["reversed", "After the fronts, last first"],
];
const ON_ONE_SHEET = [["beside", "Beside each front"], ["below", "Below each front"], ["fold", "Across a fold"]];
// Where to start if nothing is found: nine poker cards.
const USUAL = { columns: 3, rows: 3, width: 63.5, height: 88.9, left: 10, top: 6, across: 0, down: 0 };

const form = byId("imposing");
const wish = () => ({ kind: "booklet", pages: "", back_pages: "", grid: null, ...state.imposing });
const gridNow = () => wish().grid ?? state.imposed?.grid ?? USUAL;
const ask = (changes) => change({ imposing: { ...wish(), ...changes } });

// As the flags of `ppgen impose`.
function flags() {
  const { kind, pages, back_pages, grid } = wish();
  if (kind === "booklet") return { kind, pages };
  const stated = grid && {
    grid: `${grid.columns}x${grid.rows}`,
    size: `${grid.width}x${grid.height}`,
    grid_start: `${grid.left},${grid.top}`,
    grid_gap: `${grid.across},${grid.down}`,
  };
  return { kind: "cards", pages, back_pages, ...(kind === "sheets" && (stated ?? { grid: "auto" })) };
}

let isAsking = false;

// One question at a time; the answer's `change` brings on the next, if the choices have moved on.
async function look(question) {
  isAsking = true;
  const reply = await post("/impose", { body: flags(), failed: "The PDF cannot be read." });
  const answer = reply ? await reply.json() : { pages: [], problems: [], steps: [] };
  isAsking = false;
  change({ imposed: { ...answer, question } });
}

export function showOutside() {
  const [{ kind, pages, back_pages }, choices, imposed] = [wish(), record("choices"), state.imposed];
  const question = JSON.stringify([flags(), choices.paper, choices.duplex, record("session").pdf.key]);
  const isFresh = imposed?.question === question;
  if (!isFresh && !isAsking) look(question);
  const fields = form.elements;
  fields.kind.value = kind;
  setValue(fields.pages, pages);
  setOptions(fields.paper, choices.papers, choices.paper);
  setOptions(fields.duplex, Object.entries(MODES).map(([mode, [words]]) => [mode, words]), choices.duplex);
  setOptions(fields.back_pages, kind === "sheets" ? [...BACKS, ...ON_ONE_SHEET] : BACKS, back_pages);
  fields.back_pages.parentNode.hidden = kind === "booklet";
  byId("grid").hidden = kind !== "sheets";
  byId("find-grid").hidden = !wish().grid;
  for (const [name, value] of Object.entries(gridNow())) setValue(fields[name], value);

  const isSound = imposed?.summary && !imposed.problems.some((problem) => problem.severity === "error");
  setText(byId("made"), isFresh ? (isSound ? imposed.summary : "This needs a choice from you") : "Working…");
  setText(byId("save-imposed"), `Download the ${kind === "booklet" ? "booklet" : "sheets of cards"}`);
  byId("imposed").ariaBusy = !isFresh;
  setText(byId("impose-command"), imposed?.command ?? "");
  const { problems = [], steps = [], pages: shown = [] } = imposed ?? {};
  fill(byId("impose-notes"), problems, () => problems.map((problem) => note(problem)));
  fill(byId("steps"), steps, () => steps.map((words) => element("li", "", words)));
  fill(byId("pages"), shown.map((page) => page.picture), () => shown.map(pageOf));
  shown.forEach((page, n) => {
    const isStated = kind === "sheets" && wish().grid && !(isFresh && page.cells.length);
    drawCells(byId("pages").children[n].querySelector("svg"), isStated ? cellsOf(gridNow()) : page.cells);
  });
}

function cellsOf({ columns, rows, width, height, left, top, across, down }) {
  const cell = (n) => [left + (n % columns) * (width + across), top + Math.floor(n / columns) * (height + down), width, height, ""];
  return Array.from({ length: columns * rows }, (_, n) => cell(n));
}

function drawCells(svg, cells) {
  const drawn = cells.map(([x, y, width, height, label]) => {
    const words = drawing("text", { x: x + 3, y: y + 9 }, label);
    return drawing("g", { class: label.startsWith("back") ? "back" : "" }, drawing("rect", { x, y, width, height }), words);
  });
  setChildren(svg, drawn);
}

function pageOf({ title, picture, size: [width, height] }) {
  const image = Object.assign(new Image(), { loading: "lazy", alt: "", draggable: false, src: `/pictures/${picture}-900.png` });
  const svg = drawing("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });
  const sheet = element("div", "sheet", image, svg);
  sheet.style.aspectRatio = `${width} / ${height}`;
  svg.addEventListener("pointerdown", (event) => event.target !== svg && drag(event, svg, width));
  return element("figure", "", sheet, element("figcaption", "", title));
}

// The whole grid follows the pointer, and is stated where it is let go.
function drag(start, svg, pageWidth) {
  const [grid, perPixel, done] = [gridNow(), pageWidth / svg.getBoundingClientRect().width, new AbortController()];
  const moved = (from, pixels) => Math.max(0, Math.round(10 * (from + pixels * perPixel)) / 10);
  let now = null;
  svg.setPointerCapture(start.pointerId);
  svg.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (!now && Math.hypot(clientX - start.clientX, clientY - start.clientY) < 3) return;
    now = { ...grid, left: moved(grid.left, clientX - start.clientX), top: moved(grid.top, clientY - start.clientY) };
    drawCells(svg, cellsOf(now));
  }, done);
  svg.addEventListener("lostpointercapture", () => {
    done.abort();
    if (now) ask({ grid: now });
  }, done);
}

on("imposing", "change", ({ target }) => {
  const { name, value } = target;
  if (name === "paper" || name === "duplex") choose({ [name]: value });
  else if (name === "kind") ask({ kind: value, back_pages: "" });
  else if (!(name in USUAL)) ask({ [name]: value });
  else if (value && target.reportValidity()) ask({ grid: { ...gridNow(), [name]: Number(value) } });
});
on("find-grid", "click", () => {
  ask({ grid: null });
  form.querySelector(":checked").focus();
});
on("save-imposed", "click", () => save(byId("save-imposed"), "/imposed", { body: flags() }));
