function mount(model, el, view) {
  const list = frame(model, el, view).appendChild(make("ul", "players"));
  function draw() {
    list.classList.toggle("crowded", model.rows.length > 5);
    list.setAttribute("aria-label", model.title);
    list.innerHTML = model.rows.join("");
    model.tokens.forEach((token, seat) => list.children[seat]?.insertAdjacentHTML("afterbegin", token));
  }
  model.on("tokens", draw);
  follow(model, "rows", draw);
}
