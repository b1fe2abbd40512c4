const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// For each such space: the other one, and the way that leads from the corner.
const ROUND_A_CORNER = { 1: [39, -1], 9: [11, 1], 11: [9, -1], 19: [21, 1], 21: [19, 1], 29: [31, -1], 31: [29, 1], 39: [1, -1] };

class BoardDrawing {
  constructor(plan) {
    this.plan = plan;
    this.root = setAttributes(make("div", "board"), { role: "group", "aria-label": plan.words.board });
    this.spaces = plan.spaces.map((space, position) => drawSpace(plan, space, position));
    this.dice = [drawDie(), drawDie()];
    this.status = setAttributes(make("p", "status"), { role: "status" });
    this.note = make("span");
    this.limit = make("span", "limit");
    this.legend = setAttributes(make("p", "legend"), { hidden: "hidden" });
    this.card = make("div", "card");
    this.timer = setAttributes(make("div", "timer"), { role: "timer", hidden: "hidden" });
    this.tokens = plan.players.map(({ name, icon, colour }) => {
      const token = setAttributes(withIcon("token", plan, icon), { role: "img", title: name });
      token.style.backgroundColor = colour;
      return token;
    });
    this.positions = [];
    this.jailed = [];

    const middle = (this.middle = make("div", "middle"));
    const cup = make("div", "dice");
    cup.append(...this.dice);
    const notes = make("p", "note");
    notes.append(this.note, this.limit);
    middle.style.setProperty("--centrepiece", `url("${plan.centrepiece}")`);
    const [title, call, lines] = [make("p", "title", plan.title), make("div", "call"), make("div", "status-room")];
    title.style.setProperty("--letters", plan.title.length);
    cup.append(this.timer);
    lines.append(this.status);
    call.append(cup, lines);
    middle.append(title, notes, this.legend, call, this.card);
    this.root.style.cssText = plan.look;
    this.root.append(...this.spaces, middle, ...this.tokens);
    measureNames(plan, this.spaces);
    this.showDice([]);
  }

  showDice(values) {
    this.dice.forEach((die, at) => showFace(die, values[at] ?? 6 - at));
  }

  placeTokens() {
    this.tokens.forEach((token, seat) => {
      const position = this.positions[seat] ?? -1;
      const jailed = this.jailed.includes(seat);
      token.hidden = position < 0;
      if (token.hidden) return;
      const crowd = [...this.positions.keys()].filter(
        (other) => this.positions[other] === position && this.jailed.includes(other) === jailed,
      );
      // The spaces on either side of a corner share their standing room.
      const [rival, away] = ROUND_A_CORNER[position] ?? [];
      const aside = this.positions.includes(rival) ? away * 0.7 : 0;
      const [left, top] = standingPlace(this.plan, position, { place: crowd.indexOf(seat), crowd: crowd.length, jailed, aside });
      Object.assign(token.style, { left, top });
      setAttributes(token, { "data-side": position % 10 ? SIDES[Math.floor(position / 10)] : null });
      token.classList.toggle("jailed", jailed);
      token.dataset.position = position;
      token.setAttribute("aria-label", `${this.plan.players[seat].name}: ${this.plan.spaces[position].name}`);
    });
  }

  showHoldings(holdings) {
    this.spaces.forEach((node, position) => drawHolding(this.plan, node, position, holdings[position]));
  }

  showMarks({ spotlit = [], heat = [], labels = [], legend = [] }) {
    this.legend.hidden = !legend.length;
    this.legend.replaceChildren(make("span", "", legend[0]), make("i"), make("span", "", legend[1]));
    this.spaces.forEach((node, position) => {
      node.classList.toggle("spotlit", spotlit.includes(position));
      node.style.setProperty("--heat", heat[position] ?? 0);
      for (const part of [node, node.querySelector(".face")]) setAttributes(part, { "data-heat": labels[position] });
    });
  }

  settle(scene) {
    this.positions = [...scene.positions];
    this.jailed = scene.jailed;
    this.placeTokens();
    this.showDice(scene.dice);
    this.card.className = "card";
    if (this.status.textContent !== scene.status) this.status.textContent = scene.status;
    this.note.textContent = scene.note;
    this.root.dataset.move = scene.move;
    this.root.classList.remove("moving");
    this.tokens.forEach((token, seat) => token.classList.toggle("active", seat === scene.active));
    this.spaces.forEach((node, at) => node.classList.toggle("here", at === scene.positions[scene.active]));
  }

  // Plays a move's steps. `live` turns false when a newer scene takes over.
  async play(steps, live) {
    this.root.classList.add("moving");
    for (const step of steps) {
      if (!live()) return;
      if (step.do !== "walk") tellShell(this.root, { sound: step.do });
      const done = this[STEP_METHODS[step.do]]?.(step, live);
      if (step.ms) await done;
    }
  }

  // One method for each kind of step.

  async roll({ ms, dice }, live) {
    const tumbles = calm() ? 0 : 6;
    this.dice.forEach((die, at) => {
      if (ms && tumbles) die.animate({ rotate: ["0deg", `${at ? 360 : -360}deg`], scale: [1, 1.25, 1] }, ms * 0.7);
    });
    for (let tumble = 0; ms && tumble < tumbles && live(); tumble++) {
      this.showDice(dice.map(() => 1 + Math.floor(6 * Math.random())));
      await wait(ms / 10);
    }
    if (live()) this.showDice(dice);
    if (ms) await wait(ms * (1 - tumbles / 10));
  }

  async walk({ ms, seat, start, steps }, live) {
    const count = Math.abs(steps);
    const size = this.spaces.length;
    const began = performance.now();
    this.jailed = this.jailed.filter((other) => other !== seat);
    this.tokens[seat].style.setProperty("--stride", `${ms / count}ms`);
    for (let step = calm() || !ms ? count : 1; step <= count && live(); step++) {
      this.positions[seat] = (start + step * Math.sign(steps) + size) % size;
      this.placeTokens();
      if (ms) tellShell(this.root, { sound: "step" });
      if (ms) await wait(began + (ms * step) / count - performance.now());
    }
  }

  async jail({ ms, seat, position }) {
    this.tokens[seat].style.setProperty("--stride", `${ms}ms`);
    this.positions[seat] = position;
    this.jailed = [...this.jailed, seat];
    this.placeTokens();
    if (ms) await wait(ms);
  }

  async drawCard({ ms, deck, title, text }) {
    this.card.replaceChildren(make("b", "", title), make("span", "", text));
    this.card.className = `card drawn ${deck}`;
    if (ms) await wait(ms);
  }

  // A note flies from the payer's token to the payee's. The bank is the middle of the board.
  pay({ payer, payee, text }) {
    const note = setAttributes(make("span", payee === null ? "money out" : "money", text), { "aria-hidden": "true" });
    // In pixels, or the browser would lay the page out for every frame of the flight.
    const place = (seat) => {
      const { left, top } = this.tokens[seat]?.style ?? {};
      Object.assign(note.style, { left: left || "50%", top: top || "30%" });
      return [note.offsetLeft, note.offsetTop];
    };
    this.root.append(note);
    const [[x, y], [endX, endY]] = [place(calm() ? payee : payer), place(payee)];
    const [from, to] = [{ transform: `translate(${x - endX}px, ${y - endY}px)` }, { transform: "translate(0, 0)" }];
    const path = [{ ...from, opacity: 0 }, { ...from, opacity: 1, offset: 0.15 }, { ...to, opacity: 1, offset: 0.8 }];
    note.animate([...path, { ...to, opacity: 0 }], { duration: 1300, easing: "ease-in-out" }).onfinish = () => note.remove();
  }
}

const STEP_METHODS = { roll: "roll", walk: "walk", jail: "jail", card: "drawCard", pay: "pay" };
