const TOAST_MS = 5000;

function mount(model, el) {
  const { title, message, send, empty, close, unread, digits } = model.words;
  const root = make("div", "chatting");
  const log = setAttributes(make("div", "chat-lines"), { role: "log", tabindex: "0", "aria-label": title });
  const hint = setAttributes(make("p", "hint"), { role: "status" });
  const form = make("form");
  const field = setAttributes(make("input", "bk-input"), { "aria-label": message, placeholder: message, maxlength: model.max_length });
  const button = make("button", "", send);
  const key = `monopoly-panel chat ${model.room}`;
  const opener = setAttributes(make("button", "chat-opener"), { type: "button", "aria-label": title, "aria-expanded": "false" });
  const badge = make("span", "badge");
  const toast = setAttributes(make("div", "toast"), { "aria-hidden": "true", hidden: "hidden" });
  const remarks = make("div", "remarks");
  let outbox = [];
  let read = 0; // the number of the last line that was in view
  let toasted = model.lines.at(-1)?.[2] ?? 0;
  let isInView = false;
  let returned = ""; // the refused lines that are back at the start of the field

  // With storage blocked the chat still works, until the page is reloaded.
  function keep() {
    try {
      localStorage.setItem(key, JSON.stringify([field.value, outbox, read]));
    } catch {}
  }
  try {
    [field.value, outbox, read = 0] = JSON.parse(localStorage.getItem(key));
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

  // A line that comes while the chat is out of view shows for a moment, and is counted.
  function showUnread() {
    if (isInView && !document.hidden) read = model.lines.at(-1)?.[2] ?? read;
    const waiting = model.lines.filter(([, , number, isMine]) => number > read && !isMine);
    badge.textContent = waiting.length ? String(waiting.length).replace(/\d/g, (digit) => digits[digit]) : "";
    setAttributes(opener, { "aria-description": badge.textContent && unread.replace("#", badge.textContent) });
    if (!waiting.length) toast.hidden = true;
    if (waiting.at(-1)?.[2] > toasted) {
      toasted = waiting.at(-1)[2];
      toast.replaceChildren(line(waiting.at(-1)));
      toast.hidden = false;
      clearTimeout(toast.timer);
      toast.timer = setTimeout(() => (toast.hidden = true), TOAST_MS);
      tellShell(el, { sound: "card" });
    }
    keep();
  }

  function setOpen(isOpen) {
    root.classList.toggle("open", isOpen);
    setAttributes(opener, { "aria-expanded": String(isOpen), "aria-label": isOpen ? close : title });
    opener.innerHTML = isOpen ? "✕" : model.icon;
    opener.append(badge);
  }

  function say(text) {
    outbox.push([Math.random().toString(36).slice(2), text]);
    hint.textContent = "";
    keep();
    draw();
    model.send_msg(outbox.at(-1));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    field.focus();
    const text = field.value.trim();
    field.value = "";
    if (text) say(text);
  });
  for (const [text, label] of model.remarks) {
    remarks.appendChild(setAttributes(make("button", "", label), { type: "button" })).addEventListener("click", () => say(text));
  }
  opener.addEventListener("click", () => setOpen(!root.classList.contains("open")));
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !root.classList.contains("open")) return;
    event.stopPropagation();
    setOpen(false);
    opener.focus();
  });
  const sight = new IntersectionObserver((changes) => {
    isInView = changes.at(-1).isIntersecting;
    showUnread();
  });
  sight.observe(log);
  model.on("remove", () => sight.disconnect());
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
  model.on("lines", showUnread);
  if (field.value.trim()) window.monopolyIsChatting = true;
  for (const waiting of outbox) model.send_msg(waiting);
  setAttributes(field, { autocomplete: "off", enterkeyhint: "send" });
  form.append(field, button);
  root.append(log, hint, remarks, form);
  setOpen(false);
  el.append(opener, toast, root);
}
