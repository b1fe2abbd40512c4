function mount(model, el) {
  const row = make("div", "three-fields");
  for (const [name, [words, options]] of Object.entries(model.fields)) {
    const select = setAttributes(make("select"), { id: name });
    select.append(...Object.entries(options).map(([value, text]) => new Option(text, value)));
    const chosen = name === "language" ? model.language : stored()[name];
    if (chosen in options) select.value = chosen;
    select.addEventListener("change", () => {
      store({ [name]: select.value });
      model.send_msg([name, select.value]);
    });
    row.append(setAttributes(make("label", "muted", words), { for: name }), select);
  }
  el.append(row);
}
