function mount(model, el) {
  const form = make("form", "buttons naming");
  const field = setAttributes(make("input", "bk-input"), { autocomplete: "off", enterkeyhint: "go" });
  const button = make("button", "primary", model.action);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return field.focus();
    model.send_msg([model.stamp, field.value]);
    field.select();
  });
  // The value may come in the same message, just after the stamp.
  follow(model, "stamp", () => queueMicrotask(() => (field.value = model.value)));
  setAttributes(field, { "aria-label": model.label, placeholder: model.label, maxlength: model.max_length });
  form.append(field, button);
  el.append(form);
}
