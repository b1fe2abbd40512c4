function mount(model, el, view) {
  const app = setAttributes(make("div", "themed app"), { tabindex: "-1" });
  const alerts = make("div", "alerts");
  const content = model.get_child("content");
  const { served, hasAddress } = model.page;
  const whole = document.body.classList.contains("monopoly-page");
  // Panel may render a view again without removing it first.
  view.listeners?.abort();
  const listeners = (view.listeners = new AbortController());
  const listen = (target, type, handler, capture = false) =>
    target.addEventListener(type, handler, { capture, signal: listeners.signal });
  let screen = 0;
  let pressedAt = -Infinity;
  let isGreeted = false;
  let isLost = false;
  let { secret } = stored();
  let knowsSecret = Boolean(secret) || !model.page.cookie;

  app.classList.toggle("whole-page", whole);
  // Colab gives each output a frame that grows to fit it, so there the window's height says nothing.
  if (!hasAddress && window !== top) app.style.setProperty("--window", `${window.screen.availHeight - 120}px`);
  setAttributes(app, { role: whole ? "main" : null });
  const waiting = make("label", "waiting");
  waiting.append(make("span"), make("progress"));
  const downloader = Object.assign(make("div"), { hidden: true });
  downloader.append(model.get_child("downloader"));
  app.append(waiting, alerts, content, downloader);
  const colours = make("style");
  el.append(colours, app);
  if (hasAddress) fitPhones();
  if (whole) takeFromAddress();

  // Of several apps on one page, the first has the address.
  if (hasAddress && (window.monopolyAddress?.signal.aborted ?? true)) window.monopolyAddress = listeners;
  const link = window.monopolyAddress === listeners && takeLink();
  const trail =
    window.monopolyAddress === listeners &&
    new Trail({
      trips: model.place.trips ?? 0,
      dialogIsOpen: () => closableDialog(app),
      closeDialog: () => closeDialog(app),
      travelled: () => connection.ask(),
    });

  const connection = new Connection({
    served,
    // The site's Python runs in this tab, so it is only ever busy.
    canBeLost: served || !hasAddress,
    shown: () => ({ screen, move: shownIn(app, "[data-latest]")[0]?.dataset.latest }),
    ask(extras) {
      if (!knowsSecret) return;
      // Bokeh cannot send an undefined value.
      const hello = { stored: { ...(secret && { secret }), ...stored() }, address: location.origin + location.pathname, languages: navigator.languages.join() };
      const place = trail ? { query: (!isGreeted && link) || location.search, trips: trail.trips } : {};
      model.send_msg({ ...(isGreeted ? {} : hello), ...place, ...extras });
    },
    setLost(lost) {
      content.inert = isLost = lost;
      app.classList.toggle("cut-off", lost);
      showAlerts();
    },
  });

  function showAlerts() {
    const { failed, notice, words } = model.page;
    const text = isLost ? words.lost : failed ? words.failed : notice;
    if (alerts.text === text) return;
    alerts.text = text;
    const isNotice = text === notice;
    const banner = setAttributes(make("p", `banner ${isNotice ? "notice" : "warning"}`, text), { role: "alert" });
    alerts.replaceChildren(...(text ? [banner] : []));
    if (isLost) return;
    const answer = banner.appendChild(make("button", "", isNotice ? words.ok : words.tryAgain));
    answer.addEventListener("click", () => connection.ask(undefined, { [isNotice ? "dismiss" : "redraw"]: true }));
  }

  function showProgress() {
    const bar = waiting.lastChild;
    waiting.hidden = model.progress === null;
    waiting.firstChild.textContent = model.page.words.opening;
    setAttributes(bar, { value: model.progress || null });
    if (whole && model.progress) document.getElementById("splash")?.remove();
  }

  function showTitle(isCalled) {
    const { title, yourTurn } = model.page.words;
    if (!whole) return;
    const plain = document.title.replace(/^● .*? · /, "");
    if (title.includes(plain) || plain === view.title) view.title = title[1];
    document.title = (isCalled ? `● ${yourTurn} · ` : "") + (view.title ?? plain);
  }

  // Left to itself, it follows JupyterLab's or VS Code's theme, or else the device's.
  const darkDevice = matchMedia("(prefers-color-scheme: dark)");
  function showLook() {
    app.classList.toggle("dark", model.page.look ? model.page.look === "dark" : (notebookIsDark() ?? darkDevice.matches));
  }

  // The button that was pressed is gone, so the focus has to be put somewhere.
  function startNewScreen() {
    if (whole) scrollTo(0, 0);
    if (focused() === document.body || isInside(focused(), app)) app.focus({ preventScroll: true });
    // On a longer page, a shorter screen would leave the reader looking at whatever follows it.
    if (!whole && performance.now() - pressedAt < 5000) setTimeout(() => app.scrollIntoView({ block: "nearest" }), 150);
  }

  follow(model, "page", () => {
    app.lang = model.page.language;
    colours.textContent = `.themed.app{${model.page.colours}}`;
    showLook();
    if (whole) document.documentElement.lang = model.page.language;
    if (whole && (model.page.screen || model.page.failed)) document.getElementById("splash")?.remove();
    if (screen !== model.page.screen && (screen || isGreeted)) connection.heard();
    if (screen && screen !== model.page.screen) startNewScreen();
    screen = model.page.screen;
    if (screen && link) forgetLink();
    showTitle(false);
    showAlerts();
  });
  follow(model, "progress", showProgress);
  if (trail) follow(model, "place", () => trail.show(model.place));
  if (trail) listen(window, "popstate", () => trail.moved());

  function cueTurn(isCalled) {
    if (isCalled && !model.page.muted) playSound("turn");
    if (isCalled) notify(model.page.words.yourTurn, model.page.words.title[1], hasAddress && !served ? "service-worker.js" : `${model.page.static}/notify.js`);
    showTitle(isCalled);
  }

  // Panel's FileInput sends whatever is chosen, and too large a message would close the socket.
  function checkUpload(event) {
    const [field] = event.composedPath();
    if (!field.files?.length) return;
    const megabytes = Number(getComputedStyle(field).getPropertyValue("--megabytes"));
    if (field.files[0].size <= megabytes * 1e6) return connection.fileUnderWay();
    field.value = "";
    connection.ask(undefined, { tooLarge: megabytes });
  }

  listen(app, "click", () => (pressedAt = performance.now()), true);
  listen(app, "input", checkUpload);
  listen(app, "click", pressDownload);
  listen(app, "click", (event) => event.composedPath().some((node) => node.matches?.(".download")) && connection.fileUnderWay());
  model.on("downloads", () => [...descendants(downloader)].find((node) => node.matches("a")).click());
  listen(darkDevice, "change", showLook);
  onThemeChange(model, showLook);
  listen(app, "click", secondClickDropper(), true);
  for (const type of ["click", "touchend", "keydown"]) listen(whole ? document : app, type, wakeSpeaker, true);
  listen(whole ? document : app, "keydown", (event) => pressShortcut(app, event));
  listen(whole ? document : app, "pointerdown", stopChatting, true);
  listen(visualViewport, "resize", () => keepFieldInView(app));
  listen(app, "shell-request", ({ detail }) => {
    if ("focus" in detail) returnFocus(app, detail.focus);
    if (detail.sound && !model.page.muted) playSound(detail.sound);
    if ("yourTurn" in detail) cueTurn(detail.yourTurn && document.hidden);
    if (detail.yourTurn) vibrate();
    if (detail.closable && trail) trail.dialogOpened();
    if (detail.updated && isGreeted) connection.heard();
  });
  listen(document, "visibilitychange", () => {
    cueTurn(false);
    if (!document.hidden) connection.wake();
  });
  for (const type of ["online", "offline", "monopoly-changed"]) listen(window, type, () => connection.wake());

  // In a notebook each question makes the kernel look busy, so a table out of sight asks none.
  const pulse = setInterval(() => (served || (isShown(app) && !document.hidden)) && connection.tick(), TICK);
  listeners.signal.addEventListener("abort", () => clearInterval(pulse));

  catchUpLayouts(view, listeners.signal);
  model.on("after_render", () => keepKeysFromJupyter(view));
  model.on("remove", () => listeners.abort());
  model.on("answer", () => {
    isGreeted = true;
    connection.heard(model.answer);
  });
  // Only what has changed, as another tab may have stored newer values for the rest.
  let kept = model.kept;
  model.on("kept", () => {
    store(Object.fromEntries(Object.entries(model.kept).filter(([name, value]) => kept[name] !== value)));
    kept = model.kept;
  });
  view.model.document.on_event("connection_lost", () => served && connection.lose());
  connection.ask(served ? PATIENCE.loading : undefined);
  if (model.page.cookie) {
    exchangeSecret(model.page.cookie).then((kept) => {
      if (knowsSecret) return;
      [secret, knowsSecret] = [kept, true];
      connection.ask();
    });
  }
}
