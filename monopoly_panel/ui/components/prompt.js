function mount(model, el) {
  const form = make("form", "buttons naming");
  const field = setAttributes(make("input", "bk-input"), { autocomplete: "off", enterkeyhint: "go" });
  const button = make("button", "primary");
  let stamp = null;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return field.focus();
    model.send_msg([stamp, field.value]);
    field.select();
  });
  follow(model, "terms", () => {
    const { label, action, most, value } = model.terms;
    if (stamp !== model.terms.stamp) field.value = value;
    stamp = model.terms.stamp;
    setAttributes(field, { "aria-label": label, placeholder: label, maxlength: most });
    button.textContent = action;
  });
  form.append(field, button);
  el.append(form);
}
