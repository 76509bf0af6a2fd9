// The print panel. ppgen holds the choices: a control posts one, and shows what comes back.

import { byId, drawing, element, fill, on, plural, setOptions, setText } from "./dom.js";
import { post, save } from "./link.js";
import { change, record, state } from "./store.js";

const SHEET = "M5 4h18v26H5z";
// For each value of --duplex: its words, what it means, and the paper and the arrow of its drawing.
export const MODES = {
  long: ["Prints both sides", "The sheet turns like a book.", SHEET, "M16 17c6-6 18-6 18 0s-4 4-7 4m3-3-3 3 3 3"],
  short: ["Both sides, short edge", "The sheet turns like a calendar.", "M11 9h18v23H11z", "M20 20c-6-6-6-18 0-18s4 4 4 11m-3-3 3 3 3-3"],
  manual: ["One side; I feed it back in", "Two files: fronts, then backs.", "M2 7h14v20H2zM24 7h14v20H24z", "M11 17h18m-3-3 3 3-3 3"],
  fold: ["One side; I fold and glue", "Each back lies beside its front.", "M4 7h16v22H4zM20 7l13-4v22l-13 4z", "M28 16c-4-5-12-5-16 0m0-4v4h4"],
  none: ["One side; no backs", "For sleeves, or a quick try.", "M11 4h18v26H11z", "M15 11h10M15 17h10M15 23h6"],
};

const form = byId("panel");
let posting = Promise.resolve();
let unanswered = 0;
let awaited = null; // the news that has the last choice

// Until then, the records would put a control back as it was.
const isAhead = () => unanswered > 0 || (awaited?.run === state.run && awaited.version > state.version);

// In order, since a later choice must not be overtaken by an earlier one.
export function choose(body) {
  unanswered += 1;
  posting = posting.then(async () => {
    const reply = await post("/choose", { body, failed: "That cannot be chosen." });
    if (reply) awaited = await reply.json().catch(() => null);
    unanswered -= 1;
    if (!reply || !unanswered) change();
  });
}

export function showPanel() {
  const choices = record("choices");
  form.hidden = !state.panel || !choices?.command;
  byId("print").ariaExpanded = state.panel;
  showCount(choices);
  if (form.hidden || isAhead()) return;
  const { paper, players, printer, duplex, booklet, starter } = form.elements;
  setOptions(paper, choices.papers, choices.paper);
  setOptions(players, choices.player_range.map((count) => [count, count]), choices.players);
  setOptions(printer, [["none", "None"], ...choices.printers.map((name) => [name, name])], choices.printer);
  duplex.value = choices.duplex;
  for (const name of ["low_ink", "grayscale", "booklet", "starter"]) form.elements[name].checked = choices[name];
  players.parentNode.hidden = choices.player_range.length < 2;
  printer.parentNode.hidden = !choices.printers.length;
  starter.parentNode.hidden = !choices.has_starter && !choices.starter;
  booklet.parentNode.hidden = !choices.components.some((component) => component.rules);
  showComponents(choices.components);
  setText(byId("command"), choices.command);
}

function showComponents(components) {
  const tick = ({ name, title, optional }) => {
    const input = Object.assign(element("input"), { type: "checkbox", name: "component", value: name });
    return element("label", "tick", input, title, optional && element("span", "tag", "optional"));
  };
  fill(byId("components"), components.map((c) => [c.name, c.title, c.optional]), () => components.map(tick));
  const count = components.filter((component) => component.chosen).length;
  byId("components").querySelectorAll("input").forEach((input, n) => {
    input.checked = components[n].chosen;
    input.disabled = input.checked && count === 1;
  });
}

// A count is shown only if it is of these very choices, and of a game that can be built.
function showCount(choices) {
  const [sheets, errors] = [record("sheets"), record("status")?.counts.error];
  const isCurrent = Boolean(sheets) && !isAhead() && sheets.command === choices?.command;
  const paper = !errors && isCurrent && sheets.paper;
  byId("groups").classList.toggle("outdated", !isCurrent);
  if (!paper) {
    setText(byId("pdf"), "Download PDF");
    setText(byId("sheet-count"), errors ? "Cannot be printed yet" : "Counting…");
    setText(byId("sheet-stock"), errors ? `The game has ${plural(errors, "error")}.` : "\u00a0");
    return;
  }
  const { plain = 0, card = 0, zip, whole } = paper;
  const [, name] = choices.papers.find(([value]) => value === choices.paper);
  const total = `${plural(plain + card, "sheet")} of ${name}`;
  const stocks = [plain && `${plain} of plain paper`, card && `${card} of card stock`].filter(Boolean);
  const apart = whole && sheets.groups.some((group) => group.optional) ? " Optional parts are separate PDFs." : "";
  setText(byId("pdf"), `Download ${zip ? "zip of PDFs" : "PDF"} · ${total}`);
  setText(byId("sheet-count"), total);
  setText(byId("sheet-stock"), `${stocks.join(" and ")}.${apart}`);
}

export function togglePanel() {
  change(state.panel ? { panel: false } : { panel: true, view: "sheets", search: "" });
  if (state.panel) form.elements.paper.focus();
}

for (const [value, [words, meaning, paper, arrow]] of Object.entries(MODES)) {
  const input = Object.assign(element("input"), { type: "radio", name: "duplex", value });
  const picture = drawing(
    "svg",
    { viewBox: "0 0 40 34", "aria-hidden": true },
    drawing("path", { class: "sheet", d: paper }),
    drawing("path", { d: arrow }),
  );
  byId("modes").append(element("label", "mode", input, picture, element("span", "", words, element("small", "", meaning))));
}

on("panel", "change", ({ target: { name, type, value, checked } }) => {
  if (name === "component") {
    choose({ skip: [...form.querySelectorAll("[name=component]:not(:checked)")].map((input) => input.value) });
  } else if (name === "printer") {
    choose({ printer: value, ...(value !== "none" && { paper: null, duplex: null }) }); // it brings its own
  } else {
    choose({ [name]: type === "checkbox" ? checked : name === "players" ? Number(value) : value });
  }
});
on("print", "click", togglePanel);
on("pdf", "click", async () => {
  await posting;
  save(byId("pdf"), "/pdf");
});
