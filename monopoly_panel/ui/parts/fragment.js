function mount(model, el) {
  follow(model, "markup", () => (el.innerHTML = model.markup));
}
