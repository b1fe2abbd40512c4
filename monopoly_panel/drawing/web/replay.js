// Steps through an exported game.

const MAX_LINES = 200;
const { plan, words, values, moves } = JSON.parse(document.getElementById("game").textContent);

function gameAfter(move) {
  const [facts, lines] = [{}, []];
  for (const [changes, fresh] of moves.slice(0, move + 1)) {
    for (let at = 0; at < changes.length; at += 2) facts[values[changes[at]]] = values[changes[at + 1]] ?? undefined;
    lines.push(...fresh);
  }
  return { facts, lines: lines.slice(-MAX_LINES).reverse() };
}

function playerRow({ name, icon, colour }, cash, isActive) {
  const row = make("li", isActive ? "active" : "");
  row.append(withIcon("disc", plan, icon), make("bdi", "", name), make("b", "", cash));
  row.firstChild.style.background = colour;
  return row;
}

function logLine([text, colour, startsTurn]) {
  const line = make("li", startsTurn ? "turn" : "", text);
  line.style.borderColor = colour || "transparent";
  return line;
}

const drawing = new BoardDrawing(plan);
const counter = make("span");
const slider = setAttributes(make("input"), { type: "range", min: "0", max: moves.length - 1, value: "0" });
const [previous, next] = [make("button", "", words.previous), make("button", "", words.next)];
const players = setAttributes(make("ul", "people"), { "aria-label": words.players });
const log = setAttributes(make("div", "story"), { role: "log", "aria-live": "off", "aria-label": words.log, tabindex: "0" });
const lines = log.appendChild(make("ol"));

function show(move) {
  slider.value = move;
  const at = slider.valueAsNumber;
  const game = gameAfter(at);
  drawing.settle({ ...game.facts, move: at, positions: plan.players.map((_, seat) => game.facts[`at${seat}`]) });
  drawing.showHoldings(game.facts);
  counter.textContent = words.move.replace("#", at.toLocaleString(document.documentElement.lang));
  players.replaceChildren(...plan.players.map((it, seat) => playerRow(it, game.facts[`cash${seat}`], seat === game.facts.active)));
  lines.replaceChildren(...game.lines.map((number) => logLine(values[number])));
  setAttributes(previous, { "aria-disabled": at === 0 ? "true" : null });
  setAttributes(next, { "aria-disabled": at === moves.length - 1 ? "true" : null });
}

const step = (by) => show(slider.valueAsNumber + by);
slider.addEventListener("input", () => step(0));
previous.addEventListener("click", () => step(-1));
next.addEventListener("click", () => step(1));
document.addEventListener("keydown", ({ key, target, altKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && target !== slider && !altKey) step(by);
});

const [page, holder, side, steering] = ["sheet", "board-holder", "side", "steering"].map((it) => make("div", it));
steering.append(make("label"), previous, next);
steering.firstChild.append(counter, slider);
holder.append(drawing.root);
side.append(steering, players, log);
page.append(holder, side);
document.querySelector("main").append(page);
document.querySelector("main").classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
show(0);
