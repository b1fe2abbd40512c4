// Helpers for a Panel component's script.

// Every Panel component has its own shadow root, which querySelector does not enter.
function* descendants(node) {
  for (const child of (node.shadowRoot ?? node).children) {
    yield child;
    yield* descendants(child);
  }
}

function* ancestors(node) {
  for (let at = node; at; at = at.parentNode ?? at.host) yield at;
}

function isInside(node, container) {
  return [...ancestors(node)].includes(container);
}

function shellOf(node) {
  return [...ancestors(node)].find((at) => at.classList?.contains("themed"));
}

function focused() {
  let node = document.activeElement;
  while (node?.shadowRoot?.activeElement) node = node.shadowRoot.activeElement;
  return node;
}

function isTyping(node) {
  return Boolean(node?.matches?.("textarea, select, input:not([type=checkbox], [type=radio])"));
}

function isShown(node) {
  return node.getClientRects().length > 0;
}

// Undefined outside JupyterLab and VS Code.
function notebookIsDark() {
  const { jpThemeLight, vscodeThemeKind } = document.body.dataset;
  return jpThemeLight ? jpThemeLight === "false" : vscodeThemeKind && !vscodeThemeKind.endsWith("light");
}

function onThemeChange(model, show) {
  const observer = new MutationObserver(show);
  observer.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-vscode-theme-kind"] });
  model.on("remove", () => observer.disconnect());
}

function fitPhones() {
  if (document.querySelector("meta[name=viewport]")) return;
  document.head.append(setAttributes(make("meta"), { name: "viewport", content: "width=device-width, initial-scale=1" }));
}

function follow(model, name, draw) {
  model.on(name, draw);
  draw();
}

// Each component defines `mount`.
export function render({ model, el, view }) {
  // With ipywidgets a page sends every update back, late, over the next one.
  view.model.data.setv({ syncable: false }, { sync: false });
  mount(model, el, view);
}
