function mount(model, el) {
  const bar = setAttributes(make("progress"), { "aria-label": model.label, hidden: "hidden" });
  let parts = [];

  if (model.label) {
    const button = setAttributes(make("button", "wide", model.label), { type: "button" });
    button.addEventListener("click", () => {
      if (!bar.hidden && bar.hasAttribute("value")) return;
      setAttributes(bar, { hidden: null, value: null });
      model.send_msg("start");
    });
    el.append(button);
  }
  el.append(bar);

  model.on("part", () => {
    const { name, size, offset, text } = model.part;
    if (!name) return;
    if (!offset) parts = [];
    parts.push(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)));
    const received = offset + parts.at(-1).length;
    [bar.value, bar.hidden] = [received / (size || 1), received >= size];
    tellShell(el, { sending: true });
    model.send_msg(received < size ? received : "done");
    if (received < size) return;
    const href = URL.createObjectURL(new Blob(parts.splice(0), { type: "application/octet-stream" }));
    setAttributes(make("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  });
}
