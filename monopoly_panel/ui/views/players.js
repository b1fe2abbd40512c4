function mount(model, el, view) {
  const list = frame(model, el, view).appendChild(make("ul", "players"));
  function draw() {
    list.classList.toggle("crowded", model.rows.length > 5);
    list.setAttribute("aria-label", model.title);
    // The buttons stay, so that a move takes away neither the focus nor a press that has begun.
    const fresh = Object.assign(make("ul"), { innerHTML: model.rows.join("") });
    while (list.children.length > model.rows.length) list.lastChild.remove();
    [...fresh.children].forEach((row, seat) => {
      const kept = list.children[seat];
      if (!kept) return list.append(row);
      const button = kept.querySelector("button");
      setAttributes(kept, { class: row.className, "aria-current": row.getAttribute("aria-current") });
      button.setAttribute("aria-label", row.lastElementChild.getAttribute("aria-label"));
      row.lastElementChild.remove();
      for (const part of [...kept.childNodes]) if (part !== button) part.remove();
      button.before(...row.childNodes);
    });
    model.tokens.forEach((token, seat) => list.children[seat]?.insertAdjacentHTML("afterbegin", token));
  }
  list.addEventListener("click", ({ target }) => {
    if (target.matches("button")) model.send_msg([...list.children].indexOf(target.parentNode));
  });
  model.on("tokens", draw);
  follow(model, "rows", draw);
}
