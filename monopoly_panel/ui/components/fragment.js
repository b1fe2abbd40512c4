function mount(model, el, view) {
  follow(model, "markup", () => {
    el.innerHTML = model.markup;
    view.el.hidden = !model.markup;
  });
}
