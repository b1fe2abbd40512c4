function mount(model, el) {
  const list = make("div", "buttons");
  const hint = setAttributes(make("p", "hint"), { role: "status" });
  const buttons = new Map();
  let layout = null;

  function newButton(key) {
    const button = setAttributes(make("button"), { type: "button" });
    // A disabled button stays focusable, so that a tap or a key can ask it why.
    button.addEventListener("click", () => {
      hint.textContent = button.choice.why_not ?? "";
      if (button.choice.id) model.send_msg(button.choice.id);
    });
    button.addEventListener("blur", () => (hint.textContent = ""));
    buttons.set(key, button);
    return button;
  }

  function arrange(choices) {
    const hadFocus = [...buttons.values()].find((button) => button === focused());
    const previous = new Map(buttons);
    const rows = new Map();
    buttons.clear();
    list.replaceChildren();
    for (const { key, row } of choices) {
      if (row && !rows.has(row.key)) {
        rows.set(row.key, list.appendChild(make("div", "row")));
        rows.get(row.key).append(make("div", "about"));
      }
      const button = previous.get(key) ?? newButton(key);
      buttons.set(key, button);
      (row ? rows.get(row.key) : list).append(button);
    }
    list.classList.toggle("listed", rows.size > 0);
    if (hadFocus) (hadFocus.isConnected ? hadFocus : list.querySelector("button"))?.focus();
  }

  function fill(button, choice) {
    if (JSON.stringify(button.choice) === JSON.stringify(choice) && !choice.row) return;
    button.choice = choice;
    button.className = choice.style ?? "";
    const look = [choice.icon, choice.label, choice.note].join();
    if (button.look !== look) {
      button.look = look;
      button.innerHTML = choice.icon ?? "";
      button.append(make("span", "label", choice.label));
      if (choice.note) button.append(make("span", "note", choice.note));
    }
    const shortcut = choice.hotkey && `${choice.label} (${choice.hotkey.toUpperCase()})`;
    setAttributes(button, {
      "aria-label": choice.full_name ?? choice.label,
      "aria-description": choice.why_not ?? choice.note,
      "aria-disabled": choice.id ? null : "true",
      "aria-expanded": choice.expanded,
      "aria-keyshortcuts": choice.hotkey,
      title: choice.why_not ?? shortcut ?? choice.full_name,
    });
    if (choice.row) {
      const { title, detail, colour } = choice.row;
      button.parentNode.style.setProperty("--stripe", colour);
      button.parentNode.firstChild.replaceChildren(make("b", "", title), make("span", "", detail));
    }
  }

  follow(model, "buttons", () => {
    const keys = model.buttons.map(({ key, row }) => `${row?.key}/${key}`).join("\n");
    if (keys !== layout) arrange(model.buttons);
    layout = keys;
    hint.textContent = "";
    for (const choice of model.buttons) fill(buttons.get(choice.key), choice);
  });
  el.append(list, hint);
}
