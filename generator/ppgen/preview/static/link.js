// Everything that passes between the page and ppgen.

import { OF_A_GAME, change, state } from "./store.js";

const RETRY_MS = 700;
const NO_ANSWER = [{ severity: "error", message: "ppgen gave no answer; the terminal may say why" }];

// Keeps the records up to date, for as long as the page is open.
export async function listen() {
  let [run, version] = ["", 0];
  for (;;) {
    let news;
    try {
      news = await whileVisible(`/news?run=${run}&after=${version}`);
    } catch (failure) {
      if (failure.name === "AbortError") continue;
      run = "";
      change({ connected: false });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      continue;
    }
    take(news, news.run !== run);
    ({ run, version } = news);
  }
}

function take({ run, version, records: news }, isWhole) {
  const { records } = state;
  if (isWhole) {
    records.clear();
    told = null;
  }
  for (const [name, record] of Object.entries(news)) {
    if (record) records.set(name, record);
    else records.delete(name);
  }
  const game = records.get("session")?.game;
  change({
    run,
    version,
    connected: true,
    ...(news.pieces && { refusal: null }),
    ...(game && game !== state.game && { ...OF_A_GAME, game, ...(state.page === "shelf" && { page: "game" }) }),
  });
}

// A browser has six connections for all the tabs at one address, so a hidden tab holds none.
async function whileVisible(url) {
  const turn = new AbortController();
  const { signal } = turn;
  document.addEventListener("visibilitychange", () => turn.abort(), { signal });
  try {
    if (document.hidden) await new Promise((resolve) => signal.addEventListener("abort", resolve));
    return await (await fetch(url, { signal })).json();
  } finally {
    turn.abort();
  }
}

let told = null;

// ppgen lays these entries out first.
export function tellOnScreen(keys) {
  const body = [...new Set(keys)].slice(0, 1000).join("\n");
  if (body === told) return;
  told = body;
  fetch("/on-screen", { method: "POST", body }).catch(() => {});
}

// Resolves to the JSON, or to null if ppgen has stopped.
export async function get(path, query = {}) {
  try {
    return await (await fetch(`${path}?${new URLSearchParams(query)}`)).json();
  } catch {
    return null;
  }
}

// Resolves to the reply; or to null, once the banner has the heading `failed` and the reasons.
export async function post(path, { query = {}, body, failed }) {
  let problems = NO_ANSWER;
  try {
    const data = body instanceof Blob ? body : JSON.stringify(body);
    const reply = await fetch(`${path}?${new URLSearchParams(query)}`, { method: "POST", body: data });
    if (reply.ok) return reply;
    ({ problems } = await reply.json());
  } catch {
    // the banner says so
  }
  change({ refusal: [failed, problems], dismissed: "" });
  return null;
}

// The button is never disabled, as that would take the focus from it.
export async function save(button, path, request) {
  if (button.ariaDisabled === "true") return;
  button.ariaDisabled = true;
  const reply = await post(path, { failed: "The PDF cannot be built yet.", ...request });
  if (reply) {
    const link = document.createElement("a");
    link.download = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
    link.href = URL.createObjectURL(await reply.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    change({ refusal: null });
  }
  button.ariaDisabled = null;
}
