function mount(model, el) {
  const { title, message, send, empty } = model.words;
  const root = make("div", "chatting");
  const log = setAttributes(make("div", "chat-lines"), { role: "log", tabindex: "0", "aria-label": title });
  const hint = setAttributes(make("p", "hint"), { role: "status" });
  const form = make("form");
  const field = setAttributes(make("input", "bk-input"), { "aria-label": message, placeholder: message, maxlength: model.max_length });
  const button = make("button", "", send);
  const key = `monopoly-panel chat ${model.room}`;
  let outbox = [];
  let returned = ""; // the refused lines that are back at the start of the field

  // With storage blocked the chat still works, until the page is reloaded.
  function keep() {
    try {
      sessionStorage.setItem(key, JSON.stringify([field.value, outbox]));
    } catch {}
  }
  try {
    [field.value, outbox] = JSON.parse(sessionStorage.getItem(key));
  } catch {}

  function line([name, text]) {
    const node = make("p", name ? "" : "muted");
    node.appendChild(make("b")).append(make("bdi", "", name));
    node.append(" ", make("bdi", "", text));
    return node;
  }

  // The newest is first, as the box fills from the bottom.
  function draw() {
    const lines = [...model.lines, ...outbox.map(([, text]) => ["", `${text} …`])];
    log.replaceChildren(...(lines.length ? lines.reverse() : [["", empty]]).map(line));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    field.focus();
    if (!field.value.trim()) return;
    outbox.push([Math.random().toString(36).slice(2), field.value.trim()]);
    field.value = hint.textContent = "";
    keep();
    draw();
    model.send_msg(outbox.at(-1));
  });
  field.addEventListener("input", keep);
  for (const type of ["focus", "input"]) field.addEventListener(type, () => (window.monopolyIsChatting = true));
  // So that a phone's keyboard stays up.
  button.addEventListener("mousedown", (event) => event.preventDefault());

  follow(model, "answers", () => {
    const answers = new Map(model.answers);
    const refused = outbox.filter(([id]) => answers.get(id));
    if (refused.length) {
      hint.textContent = answers.get(refused[0][0]);
      if (!field.value.startsWith(returned)) returned = "";
      const typed = field.value.slice(returned.length);
      returned += refused.map(([, text]) => `${text} `).join("");
      field.value = returned + typed;
    }
    outbox = outbox.filter(([id]) => !answers.has(id));
    keep();
    draw();
  });
  model.on("lines", draw);
  if (field.value.trim()) window.monopolyIsChatting = true;
  for (const waiting of outbox) model.send_msg(waiting);
  setAttributes(field, { autocomplete: "off", enterkeyhint: "send" });
  form.append(field, button);
  root.append(log, hint, form);
  el.append(root);
}
