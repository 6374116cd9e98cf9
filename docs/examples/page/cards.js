import { applyPatch } from "./patch.js";

const STATES = { writing: "Writing…", finished: "Finished.", "cut-off": "Cut off.", failed: "Error." };
const buttons = document.querySelectorAll("nav button");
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
  document.querySelector("#cards").replaceChildren(...countries.map(card));
}

function show(state, detail = "") {
  document.body.dataset.state = state;
  document.querySelector("#state").textContent = STATES[state];
  document.querySelector("#detail").textContent = detail;
}

function end(state, detail) {
  source.close(); // or the browser would reconnect, and run the model again
  show(state, detail);
}

function start(reply) {
  let value = null;
  source?.close();
  draw(value);
  show("writing");
  for (const button of buttons) button.ariaPressed = button.value === reply;

  source = new EventSource(`countries?${new URLSearchParams({ reply })}`);
  source.addEventListener("patch", (event) => {
    value = applyPatch(value, event.data);
    draw(value);
  });
  for (const state of ["finished", "cut-off", "failed"]) {
    source.addEventListener(state, (event) => end(state, JSON.parse(event.data)));
  }
  source.addEventListener("error", () => end("failed", "The connection to the server was lost."));
}

for (const button of buttons) button.addEventListener("click", () => start(button.value));
start("whole");
