// The button stays, so that a move takes away neither the focus nor a press that has begun.
function redraw(kept, row) {
  const button = kept.querySelector("button");
  setAttributes(kept, { class: row.className, "aria-current": row.getAttribute("aria-current") });
  button.setAttribute("aria-label", row.lastElementChild.getAttribute("aria-label"));
  row.lastElementChild.remove();
  for (const part of [...kept.childNodes]) if (part !== button) part.remove();
  button.before(...row.childNodes);
}

function mount(model, el, view) {
  const list = frame(model, el, view).appendChild(make("ul", "players"));
  function draw() {
    list.classList.toggle("crowded", model.rows.length > 5);
    list.setAttribute("aria-label", model.title);
    while (list.children.length > model.rows.length) list.lastChild.remove();
    model.rows.forEach((html, seat) => {
      const token = model.tokens[seat] ?? "";
      if (list.children[seat]?.drawn === token + html) return;
      const row = Object.assign(make("ul"), { innerHTML: html }).firstElementChild;
      row.insertAdjacentHTML("afterbegin", token);
      if (list.children[seat]) redraw(list.children[seat], row);
      else list.append(row);
      list.children[seat].drawn = token + html;
    });
  }
  list.addEventListener("click", ({ target }) => {
    if (target.matches("button")) model.send_msg([...list.children].indexOf(target.parentNode));
  });
  model.on("tokens", draw);
  follow(model, "rows", draw);
}
