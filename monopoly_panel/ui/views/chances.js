function mount(model, el, view) {
  const card = frame(model, el, view).appendChild(make("div", "live-chances"));
  const legend = make("div");
  card.append(legend, model.get_child("chart"));
  follow(model, "legend", () => (legend.innerHTML = model.legend));
}
