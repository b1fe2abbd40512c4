function mount(model, el, view) {
  const app = setAttributes(make("div", "app"), { tabindex: "-1" });
  const listeners = new AbortController();
  const listen = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { capture, signal: listeners.signal });

  app.append(model.get_child("content"));
  el.append(app);

  let screen = null;

  // The button that was pressed is gone, so the focus has to be put somewhere.
  function startNewScreen() {
    if (model.page.whole) scrollTo(0, 0);
    if (focused() === document.body || isInside(focused(), app)) app.focus({ preventScroll: true });
  }

  function loseConnection() {
    if (!model.page.whole || app.querySelector(".lost")) return;
    app.firstChild.inert = true;
    app.append(setAttributes(make("p", "lost banner warning", model.page.lost), { role: "alert" }));
    reloadOnceServerAnswers();
  }

  follow(model, "page", () => {
    app.lang = model.page.language;
    app.classList.toggle("whole-page", model.page.whole);
    // Left to itself, it follows JupyterLab's theme, or else the device's.
    const look = model.page.look || { true: "light", false: "dark" }[document.body.dataset.jpThemeLight];
    for (const name of ["light", "dark"]) app.classList.toggle(name, look === name);
    setAttributes(app, { role: model.page.whole ? "main" : null });
    if (model.page.whole) document.documentElement.lang = model.page.language;
    if (model.page.whole) showInAddress(model.page.query);
    if (screen !== model.page.screen && screen !== null) startNewScreen();
    screen = model.page.screen;
  });

  const openDialog = () => [...descendants(app)].find((node) => node.matches("dialog[open]"));
  const buttonsIn = (scope, selector) =>
    [...descendants(scope)].filter((node) => node.matches(selector) && isShown(node));

  // The second click of a double click may land on the button that replaced the first.
  function dropSecondClick(event) {
    if (event.detail > 1 && event.composedPath().some((node) => node.matches?.("button"))) {
      event.stopPropagation();
    }
  }

  function pressShortcut(event) {
    const target = event.composedPath()[0];
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(target)) return;
    if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
    // By the key's place when it types another script, as a Bangla keyboard does.
    const typed = /^[a-z0-9]$/i.test(event.key) ? event.key : event.code?.match(/^(?:Key|Digit)(.)$/)?.[1];
    if (!typed || event.repeat) return;
    const scope = typed.toLowerCase() === "z" ? app : (openDialog() ?? app); // undo works behind a dialog
    const [button] = buttonsIn(scope, `[aria-keyshortcuts="${typed.toLowerCase()}"]`);
    if (!button) return;
    event.preventDefault();
    button.focus({ preventScroll: true });
    button.click();
  }

  // The server would close the socket on a huge file, and could not say why.
  function refuseHugeFile(event) {
    const field = event.composedPath()[0];
    if (!field.files) return;
    const isHuge = field.files[0]?.size > model.page.uploadBytes;
    field.setCustomValidity(isHuge ? model.page.tooLarge : "");
    if (isHuge) field.value = "";
    field.reportValidity();
  }

  function cueTurn(isCalled) {
    if (isCalled && !model.page.muted) playSound("turn");
    if (model.page.whole) document.title = (isCalled ? `● ${model.page.yourTurn} · ` : "") + document.title.replace(/^● .*? · /, "");
  }

  function returnFocus(opener) {
    const usable = opener?.isConnected && opener.matches("button") && isInside(opener, app) && isShown(opener);
    (usable ? opener : (buttonsIn(app, "button.primary")[0] ?? app)).focus({ preventScroll: true });
  }

  listen(app, "input", refuseHugeFile, true);
  listen(document, "visibilitychange", () => cueTurn(false));
  listen(app, "click", dropSecondClick, true);
  listen(model.page.whole ? document : app, "keydown", pressShortcut);
  listen(app, "shell-request", ({ detail }) => {
    if ("focus" in detail) returnFocus(detail.focus);
    if (detail.sound && !model.page.muted) playSound(detail.sound);
    if ("yourTurn" in detail) cueTurn(detail.yourTurn && document.hidden);
  });

  model.on("after_render", () => {
    // Keeps Jupyter's own one-letter shortcuts from firing while the game has the focus.
    const outermost = [...ancestors(view.el)].findLast((node) => node.shadowRoot);
    outermost?.setAttribute("data-lm-suppress-shortcuts", "true");
    if (model.page.whole) document.body.style.margin = "0";
  });
  model.on("remove", () => listeners.abort());
  model.on("msg:custom", (message) => message.store && store(message.store));
  view.model.document.on_event("connection_lost", loseConnection);
  // A phone that changes networks loses its socket without being told.
  if (!["localhost", "127.0.0.1"].includes(location.hostname)) listen(window, "offline", loseConnection);
  model.send_msg({ stored: stored(), address: location.origin + location.pathname, languages: navigator.languages.join() });
}
