function mount(model, el, view) {
  const holder = frame(model, el, view).appendChild(make("div", "board-holder"));
  let drawing, news, ticker, limitTicker, wasMine, shownJump;
  let untold; // the scene whose news waits for its token to arrive
  let playing = 0;
  let busy = false;

  function tell() {
    if (untold) news.tell(untold);
    if (untold?.moment && shownJump === untold.jump) news.celebrate(untold.moment);
    untold = undefined;
  }

  function showHoldings() {
    const { positions = [], seat, active } = model.scene;
    drawing.showHoldings(model.holdings);
    news.showAhead(positions[seat] >= 0 ? positions[seat] : positions[active]);
  }

  function settle() {
    if (shownJump !== model.scene.jump) news.clear();
    tell();
    [busy, shownJump] = [false, model.scene.jump];
    if (model.scene.positions) drawing.settle(model.scene);
    showHoldings();
    if (wasMine !== model.scene.mine) tellShell(drawing.root, { yourTurn: model.scene.mine });
    wasMine = model.scene.mine;
  }

  async function play() {
    const { steps = [], move, jump } = model.scene;
    const mine = ++playing;
    const live = () => mine === playing;
    if (untold?.move !== move) tell();
    if (String(move) !== drawing.root.dataset.move || jump !== shownJump) untold = model.scene;
    // An undo, a seek or another game is a jump.
    if (jump === shownJump && String(move) !== drawing.root.dataset.move && !document.hidden) {
      busy = true;
      await drawing.play(steps, live);
    }
    if (live()) settle();
  }

  const secondsLeft = ({ left, running }, began) => Math.max(0, left - (running ? (performance.now() - began) / 1000 : 0));
  const inDigits = (text) => String(text).replace(/\d/g, (digit) => drawing.plan.digits[digit]);

  function showLimit() {
    const began = performance.now();
    const tick = () => {
      const seconds = Math.ceil(secondsLeft(model.limit, began));
      const time = inDigits(`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
      drawing.limit.textContent = model.limit.total ? drawing.plan.words.left.replace("#", time) : "";
    };
    clearInterval(limitTicker);
    tick();
    if (model.limit.running) limitTicker = setInterval(tick, 1000);
  }

  function countDown() {
    const { total, running, idle } = model.timer;
    const { timer, plan } = drawing;
    const began = performance.now();
    const tick = () => {
      const now = secondsLeft(model.timer, began);
      const seconds = inDigits(Math.ceil(now));
      timer.textContent = idle ? `${plan.words.idle}: ${seconds}` : seconds;
      if (!idle && !running) timer.append(make("span", "paused", ` · ${plan.words.paused}`));
      timer.style.setProperty("--left", now / total);
    };
    clearInterval(ticker);
    timer.hidden = !total;
    timer.classList.toggle("idle", Boolean(idle));
    timer.setAttribute("aria-label", plan.words.timer);
    if (total) tick();
    if (total && running) ticker = setInterval(tick, 200);
  }

  // The spaces are one tab stop, and the arrow keys go round them.
  function moveFocus(event) {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    const buttons = drawing.spaces.filter((node) => node.matches("button"));
    if (!step || !buttons.includes(event.target)) return;
    const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
    event.preventDefault();
  }

  follow(model, "plan", () => {
    playing++;
    drawing = new BoardDrawing(model.plan);
    news = new BoardNews(drawing);
    news.tell(model.scene);
    [untold, shownJump] = [undefined, model.scene.jump];
    news.ahead.addEventListener("click", ({ target }) => {
      const stop = target.closest(".stop");
      if (stop) model.send_msg(Number(stop.dataset.at));
    });
    drawing.root.addEventListener("keydown", moveFocus);
    drawing.root.addEventListener("click", ({ target }) => {
      const space = target.closest("button.space");
      if (space) model.send_msg(Number(space.dataset.position));
    });
    holder.replaceChildren(drawing.root, news.ahead);
    drawing.showMarks(model.marks);
    settle();
    countDown();
    showLimit();
  });
  model.on("scene", play);
  follow(model, "scene", () => {
    setAttributes(el, { "data-latest": model.scene.move });
    tellShell(el, { updated: true });
  });
  // Houses and owners change once the token has arrived, whichever update comes first.
  model.on("holdings", () => queueMicrotask(() => busy || showHoldings()));
  model.on("marks", () => drawing.showMarks(model.marks));
  model.on("remove", () => [ticker, limitTicker].forEach((it) => clearInterval(it)));
  model.on("limit", showLimit);
  model.on("timer", countDown);
}
