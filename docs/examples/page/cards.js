import { applyPatch } from "./patch.js";

const STATES = {
  writing: "Writing…",
  finished: "Finished.",
  empty: "No countries.",
  "cut-off": "Cut off.",
  failed: "Error.",
};
const LOST = { sentence: "The connection to the server was lost." };
const EMPTY = { sentence: "The reply is whole, but has none to show." };
const nav = document.querySelector("nav");
const cards = document.querySelector("#cards");
let source;

// Strings go in as text nodes, so nothing that the model writes becomes markup.
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function spell(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function card(country) {
  const isObject = typeof country === "object" && country !== null;
  const { name = "", ...fields } = isObject ? country : { name: country };
  const rows = Object.entries(fields).flatMap(([key, value]) => [
    element("dt", key),
    element("dd", spell(value)),
  ]);
  return element("article", element("h2", spell(name)), element("dl", ...rows));
}

function draw(value) {
  const countries = Array.isArray(value?.countries) ? value.countries : [];
  cards.replaceChildren(...countries.map(card));
}

function show(state, { sentence = "", cause = "" } = {}) {
  document.body.dataset.state = state;
  document.querySelector("#state").textContent = STATES[state];
  document.querySelector("#sentence").textContent = sentence;
  document.querySelector("#cause").textContent = cause;
  Object.assign(document.querySelector("details"), { hidden: !cause, open: false });
}

function end(state, words) {
  source.close(); // or the browser would reconnect, and run the model again
  if (state === "finished" && !cards.hasChildNodes()) show("empty", EMPTY);
  else show(state, words);
}

function start(reply) {
  let value = null;
  source?.close();
  draw(value);
  show("writing");
  for (const button of nav.children) button.ariaPressed = button.value === reply;

  source = new EventSource(`countries?${new URLSearchParams({ reply })}`);
  source.addEventListener("patch", (event) => {
    value = applyPatch(value, event.data);
    draw(value);
  });
  for (const state of ["finished", "cut-off", "failed"]) {
    source.addEventListener(state, (event) => end(state, JSON.parse(event.data)));
  }
  source.addEventListener("error", () => end("failed", LOST));
}

function button(reply) {
  const onclick = () => start(reply);
  return Object.assign(element("button", `${reply} reply`), { value: reply, onclick });
}

try {
  const replies = await (await fetch("replies")).json();
  nav.append(...replies.map(button));
  nav.firstChild?.click();
} catch {
  show("failed", LOST);
}
