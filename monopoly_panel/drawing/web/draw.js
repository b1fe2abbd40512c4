// Builds the board's elements. board.js moves them.

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SIDES = ["bottom", "left", "top", "right"];

function withIcon(className, plan, name) {
  const node = make("span", className);
  node.innerHTML = plan.icons[name];
  return node;
}

function drawSpace(plan, space, position) {
  const isCorner = position % 10 === 0;
  const clickable = plan.clickable.includes(position);
  const side = isCorner ? "corner" : SIDES[Math.floor(position / 10)];
  const node = make(clickable ? "button" : "div", `space ${side} ${space.type}`);
  node.dataset.position = position;
  node.style.gridArea = `${space.cell[1] + 1} / ${space.cell[0] + 1}`;
  if (clickable) node.tabIndex = position === plan.clickable[0] ? 0 : -1;
  if (space.colour) {
    node.style.setProperty("--band", space.colour);
    node.appendChild(make("span", "band")).dataset.letter = space.letter;
  }
  const face = node.appendChild(make("span", "face"));
  face.append(make("span", "name", space.name), make("span", "short", space.short ?? space.name));
  if (space.icon) face.append(withIcon("picture", plan, space.icon));
  if (space.price) face.append(make("span", "price", space.price));
  return node;
}

// The width, in ems, at which each name wraps to three lines, so the stylesheet can shrink it to fit.
function measureNames(plan, spaces) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = "600 100px system-ui, sans-serif";
  const ems = (text) => pen.measureText(text.trim()).width / 100;
  const narrowest = (words, lines) => {
    if (lines === 1 || words.length < 2) return ems(words.join(""));
    const breaks = words.slice(0, 12).map((_, at) => [words.slice(0, at + 1), words.slice(at + 1)]);
    return Math.min(...breaks.map(([first, rest]) => Math.max(ems(first.join("")), narrowest(rest, lines - 1))));
  };
  plan.spaces.forEach(({ name }, position) => {
    spaces[position].style.setProperty("--ems", Math.max(1, narrowest(name.match(/[^\s-]+[\s-]*/g) ?? [], 3)));
  });
}

function drawHolding(plan, node, position, [owner, houses, hotel, mortgaged, rent] = []) {
  const space = plan.spaces[position];
  const player = plan.players[owner];
  const signature = [owner, houses, hotel, mortgaged, rent].join();
  if (node.signature === signature) return;
  node.signature = signature;
  node.classList.toggle("owned", Boolean(player));
  node.classList.toggle("mortgaged", Boolean(mortgaged));
  node.style.setProperty("--owner", player?.colour ?? "");
  setAttributes(node, { "data-owner": owner });
  const band = node.querySelector(".band");
  const kinds = hotel ? ["hotel"] : Array(houses ?? 0).fill("house");
  band?.replaceChildren(...kinds.map((kind) => withIcon(kind, plan, kind)));
  // A phone has room for one house, and their number.
  if (band) setAttributes(band, { "data-houses": houses ? plan.digits[houses] : null });
  const price = node.querySelector(".price");
  price?.replaceChildren(make("span", "figure", mortgaged ? plan.words.mortgaged : (rent ?? space.price)));
  if (player) price?.prepend(withIcon("owner", plan, player.icon));
  const facts = [
    space.name,
    space.group,
    player ? `${plan.words.owner}: ${player.name}` : space.price,
    hotel ? plan.words.hotel : houses && `${plan.words.houses}: ${houses}`,
    mortgaged ? plan.words.mortgaged : rent && `${plan.words.rent}: ${rent}`,
  ];
  if (node.matches("button")) node.setAttribute("aria-label", facts.filter(Boolean).join(", "));
}

function drawDie() {
  const die = make("div", "die");
  for (let pip = 0; pip < 9; pip++) die.append(make("i"));
  return die;
}

function showFace(die, value) {
  [...die.children].forEach((pip, at) => pip.classList.toggle("on", PIPS[value].includes(at)));
}

// How far across the board the middle of a column or a row is, as CSS.
function centreOf(index) {
  if (index % 10 === 0) return index ? "100% - var(--depth) / 2" : "var(--depth) / 2";
  return `var(--depth) + (100% - 2 * var(--depth)) * ${(index - 0.5) / 9}`;
}

// Tokens stand beside their space, in the middle of the board, so that they hide nothing on it.
// `aside` moves one along its edge, in tokens.
function standingPlace(plan, position, { place, crowd, jailed, aside }) {
  const [x, y] = plan.spaces[position].cell.map(centreOf);
  const moved = (from, tokens) => `calc(${from} + var(--token) * ${tokens})`;
  if (position % 10 === 0) {
    const inRow = Math.min(crowd, 4);
    const fan = ((place % 4) - (inRow - 1) / 2) * Math.min(0.9, 2.2 / inRow);
    // Prisoners stand in the cell, and visitors above it.
    const row = position === 10 && !jailed ? -0.6 : 0.9;
    return [moved(x, fan), moved(y, row - 0.6 * Math.floor(place / 4))];
  }
  const along = aside + (crowd > 1 ? (place % 2) * 0.56 - 0.28 : 0);
  const inward = 0.6 + 0.3 * place;
  const [near, far] = [moved("var(--depth)", inward), moved("100% - var(--depth)", -inward)];
  const [across, down] = [x, y].map((it) => `clamp(${moved("var(--depth)", 0.5)}, ${moved(it, along)}, ${moved("100% - var(--depth)", -0.5)})`);
  return [[across, far], [near, down], [across, near], [far, down]][Math.floor(position / 10)];
}
