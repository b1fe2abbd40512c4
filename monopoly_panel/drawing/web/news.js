// What a live board adds to the drawing: the latest news, a move's moment, and the stretch ahead.
// The log and the spaces say the same to a screen reader.

const NEWS_LINES = 5;
const MOMENT_MS = 3200;
const unspoken = (className) => setAttributes(make("div", className), { "aria-hidden": "true" });

class BoardNews {
  constructor(drawing) {
    const { plan, middle } = drawing;
    Object.assign(this, { plan, spaces: drawing.spaces });
    [this.feed, this.moment, this.ahead] = ["feed", "moment", "ahead"].map(unspoken);
    this.moment.hidden = true;
    this.ahead.tabIndex = -1;
    const key = unspoken("figures");
    key.append(make("span", "", plan.words.price), make("b", "", plan.words.rent));
    middle.querySelector(".note").append(key);
    middle.querySelector(".call").before(this.feed);
    middle.append(this.moment);
  }

  clear() {
    this.feed.replaceChildren();
    this.moment.hidden = true;
  }

  // The newest is first, as the feed fills from the bottom.
  tell({ news = [] }) {
    for (const [text, colour] of news) {
      this.feed.prepend(make("p", "", text));
      this.feed.firstChild.style.borderColor = colour || "transparent";
    }
    while (this.feed.children.length > NEWS_LINES) this.feed.lastChild.remove();
  }

  celebrate([kind, seats, text]) {
    const players = seats.map((seat) => this.plan.players[seat]);
    const faces = make("p", "faces");
    for (const { face, icon, colour } of players) faces.appendChild(withIcon("portrait", this.plan, face || icon)).style.background = colour;
    const speaker = players.find(({ says }) => says[kind]);
    this.moment.replaceChildren(faces, make("b", "", text));
    if (speaker) this.moment.append(make("p", "saying", `${speaker.name}: “${speaker.says[kind]}”`));
    Object.assign(this.moment, { className: `moment of-${kind}`, hidden: false });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (this.moment.hidden = true), MOMENT_MS);
  }

  // Every space that the next roll can reach.
  showAhead(from) {
    const rolls = from >= 0 ? [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] : [];
    const stops = rolls.map((roll) => this.spaces[(from + roll) % this.spaces.length]);
    const signature = stops.map((space) => space.dataset.position + space.signature).join();
    if (signature === this.signature) return;
    this.signature = signature;
    this.ahead.replaceChildren(...stops.map((space, at) => this.stop(space, rolls[at])));
    // The likeliest roll is in the middle.
    this.ahead.scrollLeft = (this.ahead.scrollWidth - this.ahead.clientWidth) * 0.47;
  }

  stop(space, roll) {
    const kinds = ["owned", "mortgaged"].filter((kind) => space.classList.contains(kind));
    const stop = setAttributes(make("div", `stop ${kinds.join(" ")}`), { "data-at": space.dataset.position, "data-owner": space.dataset.owner });
    for (const name of ["--band", "--owner"]) stop.style.setProperty(name, space.style.getPropertyValue(name));
    stop.append(make("b", "roll", String(roll).replace(/\d/g, (digit) => this.plan.digits[digit])));
    stop.append(space.querySelector(".band")?.cloneNode(true) ?? make("span", "band"));
    stop.append(...[...space.querySelectorAll(".short, .price")].map((part) => part.cloneNode(true)));
    return stop;
  }
}
