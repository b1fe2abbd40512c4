function mount(model, el) {
  const label = el.appendChild(make("div", "bk-input-group")).appendChild(make("label"));
  const box = label.appendChild(setAttributes(make("input"), { type: "checkbox" }));
  const words = label.appendChild(make("span"));
  box.addEventListener("change", () => model.send_msg(box.checked));
  follow(model, "label", () => (words.textContent = model.label));
  follow(model, "value", () => (box.checked = model.value));
}
