function mount(model, el) {
  const label = make("label", "slider");
  const words = make("span", "muted");
  const range = setAttributes(make("input"), { type: "range", min: "0" });
  let pending = null;

  // A drag fires for every pixel, and the server need only hear where it is now and then.
  range.addEventListener("input", () => {
    pending ??= setTimeout(() => {
      pending = null;
      model.send_msg(Number(range.value));
    }, 80);
  });
  follow(model, ["label", "value", "end"], () => {
    words.textContent = model.label;
    range.max = model.end;
    if (!pending && !range.matches(":active")) range.value = model.value;
  });
  label.append(words, range);
  el.append(label);
}
