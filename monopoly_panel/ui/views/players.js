function mount(model, el, view) {
  const list = frame(model, el, view).appendChild(make("ul", "players"));
  follow(model, "rows", () => {
    list.classList.toggle("crowded", model.rows.length > 5);
    list.setAttribute("aria-label", model.title);
    list.innerHTML = model.rows.join("");
  });
}
