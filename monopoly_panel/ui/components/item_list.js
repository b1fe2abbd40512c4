function mount(model, el) {
  const list = make("ul");
  const dates = new Intl.DateTimeFormat(model.words.language === "en" ? "en-GB" : model.words.language, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });
  const items = new Map();

  function askName(item) {
    const { key, name, title } = item.line;
    const form = make("form", "buttons naming");
    const field = setAttributes(make("input", "bk-input"), { "aria-label": model.words.name, placeholder: title, value: name });
    const cancel = setAttributes(make("button", "", model.words.cancel), { type: "button" });
    const close = () => {
      item.isNaming = false;
      fill(item, item.line);
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      model.send_msg([key, "rename", field.value]);
    });
    field.addEventListener("keydown", ({ key }) => key === "Escape" && close());
    cancel.addEventListener("click", close);
    form.append(field, make("button", "primary", model.words.save), cancel);
    [item.isNaming, item.stopNaming] = [true, close];
    item.lastChild.replaceWith(form);
    field.focus();
    field.select();
  }

  function newButton(item, choice) {
    const name = choice.full_name ?? choice.label;
    const button = setAttributes(make("button", choice.style), { type: "button", "aria-label": name, title: choice.icon && choice.label });
    button.innerHTML = choice.icon ?? "";
    button.append(make("span", "label", choice.label));
    button.addEventListener("click", () => (choice.key === "rename" ? askName(item) : model.send_msg([item.line.key, choice.key])));
    return button;
  }

  function fill(item, line) {
    const hadFocus = isInside(focused(), item);
    const [picture, about, buttons] = ["picture", "about", "buttons"].map((name) => make("div", name));
    picture.innerHTML = line.picture;
    about.append(make("b", "", line.title), make("span", "", line.detail), make("span", "", line.saved ? dates.format(line.saved * 1000) : ""));
    buttons.append(...line.choices.map((choice) => newButton(item, choice)));
    item.replaceChildren(picture, about, buttons);
    if (hadFocus) buttons.firstChild?.focus();
  }

  follow(model, "lines", () => {
    const keys = new Set(model.lines.map(({ key }) => key));
    for (const [key, item] of items) if (!keys.has(key) && items.delete(key)) item.remove();
    model.lines.forEach((line, at) => {
      const item = items.get(line.key) ?? make("li");
      if (!item.isNaming && JSON.stringify(item.line) !== JSON.stringify(line)) fill(item, line);
      item.line = line;
      items.set(line.key, item);
      if (list.children[at] !== item) list.insertBefore(item, list.children[at] ?? null);
    });
  });
  // A name that was refused stays in its field, to be mended.
  model.on("renamed", () => items.get(model.renamed[0])?.stopNaming?.());
  el.append(list);
}
