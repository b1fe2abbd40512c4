function mount(model, el, view) {
  const root = frame(model, el, view);
  root.append(...model.get_child("pieces"));
  if (root === el) return;
  root.addEventListener("click", secondClickDropper(), true);
  root.addEventListener("click", pressDownload);
  root.addEventListener("keydown", (event) => pressShortcut(root, event));
  root.addEventListener("shell-request", ({ detail }) => "focus" in detail && returnFocus(root, detail.focus));
  model.on("after_render", () => keepKeysFromJupyter(view));
}
