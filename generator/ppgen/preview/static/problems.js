// Problems: beside a card, in the banner, and in the list behind the status button.

import { button, byId, element, fill, on, plural, setText } from "./dom.js";
import { change, record, state } from "./store.js";

export function note(problem, number) {
  const where = [problem.place, problem.box && `box ${problem.box}`, problem.code];
  return element(
    "div",
    `note ${problem.severity}`,
    element("p", "message", number && element("span", "badge", String(number)), problem.message),
    problem.hint && element("p", "hint", problem.hint),
    element("p", "where", where.filter(Boolean).join(" · ")),
  );
}

// `goTo(problem)` shows its piece or its component.
export function showStatus(goTo) {
  const status = record("status");
  const [tone, text] = summary(status);
  byId("status").dataset.tone = tone;
  byId("status").toggleAttribute("data-busy", state.connected && (status?.busy ?? true));
  byId("status").ariaExpanded = state.listed;
  byId("problems").hidden = !state.listed;
  setText(byId("status"), text);
  const all = status ? [...status.broken, ...status.errors, ...status.others] : [];
  const listed = (p) => (p.entry || p.component ? button("jump", () => goTo(p), note(p)) : note(p));
  const nothing = () => [element("p", "nothing", "No errors, warnings or notes.")];
  fill(byId("problems"), all, () => (all.length ? all.map(listed) : nothing()));
}

function summary(status) {
  if (!state.connected) return ["off", "Stopped"];
  if (!status) return ["off", "Loading"];
  const { error, warning } = status.counts;
  if (error) return ["error", plural(error, "error")];
  return warning ? ["warning", plural(warning, "warning")] : ["fine", "No problems"];
}

function bannerMessage(page) {
  const status = record("status");
  if (!state.connected) return ["ppgen preview has stopped. Start it again, and this page will carry on.", []];
  if (state.working) return [state.working, []];
  if (state.refusal) return state.refusal;
  if (page !== "game" || !status) return null;
  if (status.broken.length) {
    const kept = status.frozen ? " Below is the last version that worked." : "";
    return [`The game cannot be built.${kept}`, status.broken];
  }
  if (state.view === "pieces") return null; // each error stands beside its card
  const shown = new Set(record(state.view)?.groups.map((group) => group.name));
  const groups = record("pieces")?.groups.filter(({ name }) => state.view === "numbers" || shown.has(name));
  const keys = new Set(groups?.flatMap((group) => group.entries));
  const errors = status.errors.filter(({ entry }) => keys.has(entry));
  return errors.length ? ["Not everything below is up to date.", errors] : null;
}

// A closed banner stays closed until it has something else to say.
export function showBanner(page) {
  const [banner, message] = [byId("banner"), bannerMessage(page)];
  const home = byId(byId("closeup").open ? "closeup-top" : "top");
  if (banner.parentNode !== home) home.append(banner);
  if (!message) state.dismissed = "";
  banner.dataset.message = JSON.stringify(message);
  banner.hidden = !message || banner.dataset.message === state.dismissed;
  banner.classList.toggle("quiet", !message?.[1].length);
  fill(byId("banner-text"), message, () => (message ? [element("h2", "", message[0]), ...message[1].map((p) => note(p))] : []));
}

on("dismiss", "click", () => {
  change(state.refusal ? { refusal: null } : { dismissed: byId("banner").dataset.message });
  byId(byId("closeup").open ? "leave" : "home").focus();
});
on("status", "click", () => {
  change({ listed: !state.listed });
  if (state.listed) byId("problems").focus();
});
addEventListener("click", ({ target }) => {
  if (state.listed && !target.closest("#problems, #status")) change({ listed: false });
});
