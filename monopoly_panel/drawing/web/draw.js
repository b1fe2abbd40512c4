// Builds the board's elements. board.js moves them.

const CORNER = 13; // a corner's side, in percent of the board
const CELL = (100 - 2 * CORNER) / 9;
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
  face.append(make("span", "name", space.name));
  if (space.icon) face.append(withIcon("picture", plan, space.icon));
  if (space.price) face.append(make("span", "price", space.price));
  node.append(make("span", "owner"));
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
  const tab = node.querySelector(".owner");
  tab.innerHTML = player ? plan.icons[player.icon] : "";
  // A phone has room only for its digits, on the owner's tab.
  setAttributes(tab, { "data-rent": mortgaged ? null : rent?.replace(/[^\p{Nd}×]/gu, "") });
  const kinds = hotel ? ["hotel"] : Array(houses ?? 0).fill("house");
  node.querySelector(".band")?.replaceChildren(...kinds.map((kind) => withIcon(kind, plan, kind)));
  const price = node.querySelector(".price");
  if (price) price.textContent = mortgaged ? plan.words.mortgaged : (rent ?? space.price);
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

// The middle of a space, in percent of the board.
function centreOf(plan, position) {
  const along = (index) => (index === 0 ? CORNER / 2 : index === 10 ? 100 - CORNER / 2 : CORNER + (index - 0.5) * CELL);
  return plan.spaces[position].cell.map(along);
}

// Tokens stand toward the middle of the board, off the names, and fan out when they share.
function standingPlace(plan, position, place, crowd, jailed) {
  const [x, y] = centreOf(plan, position);
  const fan = (place - (crowd - 1) / 2) * Math.min(3.4, 8 / crowd);
  // Prisoners stand in the cell, and visitors above it.
  if (plan.spaces[position].type === "jail") return [x + fan * 1.15, y + (jailed ? 2.8 : -3.8)];
  if (position % 10 === 0 && crowd > 4) return [x + ((place % 4) - 1.5) * 2.3, y + (place < 4 ? -0.8 : 3.3)];
  if (position % 10 === 0) return [x + fan * 1.15, y + 3.3];
  const inward = CORNER / 2 + 2;
  const side = Math.floor(position / 10);
  return [[x + fan, y - inward], [x + inward, y + fan], [x + fan, y + inward], [x - inward, y + fan]][side];
}
