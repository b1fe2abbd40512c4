const CONTROLS = "button, input, select, textarea, summary, a[href], [tabindex='0']";
const ARRIVAL_MS = 500;

// The dialog is not modal to the page: in a notebook, the other cells must stay usable.
function mount(model, el) {
  const dialog = setAttributes(make("dialog"), { "aria-labelledby": "title", tabindex: "-1" });
  const title = setAttributes(make("h2"), { id: "title" });
  const scroller = setAttributes(make("div", "scroller"), { role: "group", "aria-labelledby": "title" });
  const footer = make("div", "footer");
  let opener = null;

  scroller.append(model.get_child("content"));
  footer.append(model.get_child("footer"));
  dialog.append(title, scroller, footer);
  el.append(dialog);

  const controls = () =>
    [...descendants(dialog)].filter((node) => node.matches(CONTROLS) && !node.disabled && isShown(node));

  // Never pull the focus out of another cell, another table, or a chat message.
  function mayTakeFocus() {
    const node = focused();
    if (node === document.body || isInside(node, dialog) || node.matches(".alone .space")) return true;
    return isInside(node, shellOf(dialog)) && !isTyping(node) && !node.closest(".chatting");
  }

  function takeFocus(tries) {
    if (!dialog.open || !mayTakeFocus()) return;
    const main = controls().find((node) => node.matches(".primary:not([aria-disabled])"));
    const wanted = main && !model.heading.careful;
    (wanted ? main : dialog).focus({ preventScroll: true });
    // The buttons may be drawn a little after the heading.
    if (!wanted && tries > 0) setTimeout(() => focused() === dialog && takeFocus(tries - 1), 50);
  }

  function close() {
    const hadFocus = focused() === document.body || isInside(focused(), dialog);
    dialog.removeAttribute("open");
    title.textContent = "";
    if (hadFocus) tellShell(dialog, { focus: opener });
  }

  function draw() {
    if (!model.heading.title) return dialog.open && close();
    if (!dialog.open) opener = focused();
    const isNew = title.textContent !== model.heading.title;
    title.textContent = model.heading.title;
    dialog.className = model.heading.tone;
    dialog.setAttribute("open", "");
    dialog.toggleAttribute("data-closable", model.heading.closable);
    // A dialog that comes with its screen is not on the page yet.
    setTimeout(() => tellShell(dialog, { closable: model.heading.closable }));
    if (isNew) scroller.scrollTop = 0;
    // An offer or an auction comes unasked, perhaps just as a finger is on its way down.
    if (isNew && model.heading.careful && !model.heading.closable) {
      footer.classList.add("arriving");
      setTimeout(() => footer.classList.remove("arriving"), ARRIVAL_MS);
    }
    if (isNew) setTimeout(() => takeFocus(6));
  }

  dialog.addEventListener("cancel", () => model.send_msg(model.heading.stamp));
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Tab") return;
    const stops = controls();
    const [edge, next] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    if (focused() === edge || focused() === dialog) {
      event.preventDefault();
      next?.focus();
    }
  });

  // Long text has to be reachable by keyboard, to be scrolled.
  const overflow = new ResizeObserver(() => {
    setAttributes(scroller, { tabindex: scroller.scrollHeight > scroller.clientHeight + 1 ? "0" : null });
  });
  overflow.observe(scroller);
  overflow.observe(scroller.firstChild);
  model.on("remove", () => overflow.disconnect());
  follow(model, "heading", draw);
}
