function mount(model, el) {
  const frame = setAttributes(make("div", "scrolling"), { tabindex: 0, role: "group" });
  const table = frame.appendChild(make("table", "marks"));
  const [head, body, legend] = [table.createTHead(), table.createTBody(), make("ul", "legend")];
  const rows = new Map();

  function drawHead() {
    const { lessons, grades, label, here } = model.plan;
    const [titles, numbers] = [make("tr"), make("tr")];
    for (const line of [titles, numbers]) line.append(make("td"));
    for (const { title, steps } of lessons) {
      titles.append(setAttributes(make("th", "", title), { colspan: steps.length, title, scope: "colgroup" }));
      for (const [number, title] of steps) numbers.append(setAttributes(make("th", "", number), { title, scope: "col" }));
    }
    head.replaceChildren(titles, numbers);
    frame.ariaLabel = label;
    legend.replaceChildren(
      ...[...grades, ["here", "", here]].map(([grade, sign, words]) => {
        const item = make("li");
        item.append(make("i", grade, sign), words);
        return item;
      }),
    );
    showHeld();
  }

  function showHeld() {
    [...head.lastChild.cells].forEach((cell, at) => {
      if (!cell.classList.toggle("held", at - 1 === model.held_step)) return;
      const isInView = cell.offsetLeft > frame.scrollLeft + 200 && cell.offsetLeft < frame.scrollLeft + frame.clientWidth - 60;
      if (!isInView) frame.scrollLeft = cell.offsetLeft - frame.clientWidth / 2;
    });
  }

  function newRow(id) {
    const row = make("tr");
    const button = setAttributes(make("button"), { type: "button" });
    row.addEventListener("click", ({ target }) => model.send_msg([id, target.closest("th, td").cellIndex - 1]));
    row.appendChild(setAttributes(make("th"), { scope: "row" })).append(button);
    return rows.set(id, row).get(id);
  }

  function fill(row, { name, state, note, step: current, grades, answers, changed, picked }) {
    const button = setAttributes(row.querySelector("button"), { "aria-pressed": String(picked), title: name });
    row.className = state;
    button.replaceChildren(make("span", "", name), ...(note ? [make("small", "", note)] : []));
    while (row.cells.length > grades.length + 1) row.deleteCell(-1);
    [...grades].forEach((index, step) => {
      const [grade, sign, words] = model.plan.grades[index] ?? ["", "", ""];
      const cell = row.cells[step + 1] ?? row.insertCell();
      cell.className = `${grade} ${step === current ? "here" : ""}`;
      cell.textContent = [sign, changed.includes(step) && "✎", answers[step]].filter(Boolean).join(" ");
      setAttributes(cell, { title: [words, answers[step]].filter(Boolean).join(": ") });
    });
  }

  follow(model, "plan", drawHead);
  follow(model, "held_step", showHeld);
  follow(model, "rows", () => {
    const ids = new Set(model.rows.map(({ id }) => id));
    for (const [id, row] of rows) if (!ids.has(id) && rows.delete(id)) row.remove();
    model.rows.forEach((data, at) => {
      const [row, shown] = [rows.get(data.id) ?? newRow(data.id), JSON.stringify(data)];
      if (row.shown !== shown) fill(row, data);
      row.shown = shown;
      if (body.rows[at] !== row) body.insertBefore(row, body.rows[at] ?? null);
    });
    frame.hidden = legend.hidden = !ids.size;
  });
  el.append(frame, legend);
}
