// The Numbers view: each column's spread, one column against another, and the odds of a hand.

import { byId, element, fill, on, plural, setChildren, setOptions, setText, setValue } from "./dom.js";
import { get } from "./link.js";
import { note } from "./problems.js";
import { change, record, state } from "./store.js";
import { Tile, draw } from "./tiles.js";

const TYPING_MS = 300;
const MOST_DEALT = 60;

const fields = byId("ask").elements;
const tiles = [];
let asked = {};
let typing;

// Each load posts a new status when it ends, and is then asked about again.
async function refresh() {
  const status = record("status");
  if (!status || (asked.of === state.asked && (asked.status === status || status.busy))) return;
  const own = (asked = { of: state.asked, status });
  const numbers = await get("/numbers", state.asked);
  if (own === asked && numbers) change({ numbers });
}

// Says whether there is anything to show.
export function showNumbers() {
  refresh();
  const { numbers } = state;
  if (!numbers?.decks.length) return false;
  byId("numbers").hidden = false;
  setOptions(fields.deck, numbers.decks, numbers.name);
  setText(byId("deck-size"), plural(numbers.pieces, "piece"));
  fill(byId("spreads"), numbers.columns, () => spreadsOf(numbers.columns));
  byId("against").hidden = !numbers.table;
  setOptions(fields.column, numbers.comparable, numbers.pair[0]);
  setOptions(fields.by, numbers.comparable, numbers.pair[1]);
  fill(byId("cross"), numbers.table, () => [numbers.table && tableOf(numbers.table)]);
  setValue(fields.hand, numbers.hand);
  setValue(fields.where, state.asked.where);
  fill(byId("chances"), [numbers.at_least, numbers.problems, numbers.matches], () => chancesOf(numbers));
  showHand(numbers.sample_hand ?? []);
  return true;
}

// Each row is a label, a share of the longest bar, and a figure.
function bars(rows) {
  const cells = rows.flatMap(([label, share, figure]) => {
    const bar = element("span", "length");
    bar.style.width = `${100 * share}%`;
    return [element("span", "name", label), element("span", "", bar), element("span", "count", figure)];
  });
  return element("div", "bars", ...cells);
}

function spreadsOf(columns) {
  const card = ({ heading, summary, bars: counts }) => {
    const most = Math.max(1, ...counts.map(([, count]) => count));
    const chart = bars(counts.map(([label, count]) => [label, count / most, count.toLocaleString("en")]));
    return element("div", "card", element("h3", "", heading), element("p", "soft", summary), chart);
  };
  if (!columns.length) return [element("p", "soft", "This component has no table of data to count.")];
  return columns.toSorted((a, b) => !a.bars.length - !b.bars.length).map(card);
}

function tableOf({ column, by, values, groups, counts, means }) {
  const most = Math.max(1, ...counts.flat());
  const hasMeans = means.some((mean) => mean !== null);
  const head = (scope) => (words) => Object.assign(element("th", "", words || "(blank)"), { scope });
  const cell = (count) => {
    const made = element("td", count ? "" : "soft", count ? count.toLocaleString("en") : "·");
    made.style.setProperty("--share", `${(40 * count) / most}%`);
    return made;
  };
  const row = (group, n) =>
    element("tr", "", head("row")(group), ...counts[n].map(cell), hasMeans && element("td", "", means[n]?.toFixed(2)));
  const top = element("tr", "", ...[by, ...values, ...(hasMeans ? ["Mean"] : [])].map(head("col")));
  return element("table", "", element("caption", "soft", `Pieces with each ${column}, by ${by}`), top, ...groups.map(row));
}

// Only what is certain shows as 0% or 100%.
function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance >= 0.9995 && chance < 1 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}

function chancesOf({ at_least: chances, matches, deck_size: size, hand, problems }) {
  if (problems.length) return problems.map((problem) => note({ ...problem, place: "" }));
  if (!chances) return [element("p", "soft", "Type a condition under Match to see the exact chance of drawing such cards.")];
  const rows = chances.slice(1, Math.max(matches, 1) + 1).map((chance, n) => [`At least ${n + 1}`, chance, percent(chance)]);
  return [element("p", "", `${matches.toLocaleString("en")} of ${plural(size, "piece")} match. In a hand of ${hand}:`), bars(rows)];
}

function showHand(hand) {
  const dealt = hand.slice(0, MOST_DEALT).filter((card) => record(card.entry)?.tiles[card.tile]);
  const shown = dealt.map((card, n) => {
    const entry = record(card.entry);
    tiles[n] ??= new Tile();
    tiles[n].set(card.entry, entry, card.tile, [0, 1], { title: entry.tiles[card.tile].title, detail: card.matches ? "match" : "" });
    tiles[n].node.classList.toggle("chosen", Boolean(card.matches));
    return tiles[n];
  });
  setChildren(byId("hand"), shown.map((tile) => tile.node));
  draw(shown);
}

on("ask", "input", ({ target: { name, value, tagName } }) => {
  const [column, by] = [fields.column.value, fields.by.value];
  const own = name === "deck" ? { deck: value } : { column, by, hand: fields.hand.value, where: fields.where.value };
  const send = () => change({ asked: name === "deck" ? own : { ...state.asked, ...own } });
  clearTimeout(typing);
  if (tagName === "SELECT") send();
  else typing = setTimeout(send, TYPING_MS);
});
on("deal", "click", () => change({ asked: { ...state.asked, seed: (state.asked.seed ?? 0) + 1 } }));
