function mount(model, el, view) {
  const lines = make("ol");
  const empty = make("p", "muted", model.words.empty);
  const scroller = setAttributes(make("div", "lines"), {
    role: "log",
    tabindex: "0",
    "aria-label": model.words.title,
  });
  const earlier = setAttributes(make("button", "quiet wide", model.words.earlier), { type: "button", hidden: "hidden" });
  const oldest = () => Number(lines.lastChild?.dataset.number ?? 0);
  let next = 0;
  let most = model.words.most;

  function newLine([text, colour, startsTurn], number) {
    const line = make("li", startsTurn ? "turn" : "");
    const details = line.appendChild(make("details"));
    const summary = details.appendChild(make("summary", "", text));
    details.append(make("p", "why"));
    details.addEventListener("toggle", () => {
      if (details.open) model.send_msg(number);
      else if (!lines.querySelector("[open]")) model.send_msg("closed");
    });
    setAttributes(summary, { "data-why": model.words.why, title: model.words.why, tabindex: "-1" });
    line.dataset.number = number;
    line.style.setProperty("--stripe", colour || "transparent");
    return line;
  }

  model.on("explanation", () => {
    const answer = lines.querySelector(`[data-number="${model.explanation.line}"] .why`);
    if (answer) answer.textContent = model.explanation.text;
  });

  earlier.addEventListener("click", () => model.send_msg({ before: oldest() }));
  model.on("earlier", () => {
    const { first, lines: old } = model.earlier;
    // New lines may have pushed out some more meanwhile.
    if (first + old.length < oldest()) return earlier.click();
    const wanted = old.slice(0, Math.max(0, oldest() - first));
    scroller.setAttribute("aria-live", "off");
    lines.append(...wanted.map((line, at) => newLine(line, first + at)).reverse());
    most = Infinity;
    earlier.hidden = !oldest();
  });

  // The log is one tab stop, and the arrow keys go through its lines.
  scroller.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const all = [...lines.querySelectorAll("summary")];
    if (!step) return;
    all[all.indexOf(event.target) + step]?.focus();
    event.preventDefault();
  });

  follow(model, "batch", () => {
    const { first, lines: fresh, whole } = model.batch;
    if (!fresh) return;
    // Two quick updates can merge into one, and a second view starts in the middle.
    if (!whole && first !== next) return model.send_msg("resend");
    if (whole) lines.replaceChildren();
    if (whole) most = model.words.most;
    // A screen reader should hear the new lines, but not a whole game's worth.
    setAttributes(scroller, { "aria-live": whole && fresh.length > 12 ? "off" : "polite" });
    fresh.forEach((line, at) => lines.prepend(newLine(line, first + at)));
    next = first + fresh.length;
    while (lines.children.length > most) lines.lastChild.remove();
    earlier.hidden = !oldest();
    empty.hidden = next > 0;
  });
  scroller.append(lines, earlier, empty);
  frame(model, el, view).append(scroller);
}
