// A view that stands by itself brings the theme, which in the app comes from the shell.
function frame(model, el, view) {
  if (!model.frame.language) return el;
  const root = setAttributes(make("div", "themed alone"), { lang: model.frame.language, tabindex: "-1" });
  const showLook = () => root.classList.toggle("dark", notebookIsDark() ?? model.frame.dark);
  showLook();
  onThemeChange(model, showLook);
  follow(model, "frame", () => (root.style.cssText = model.frame.colours));
  view.el.toggleAttribute("data-alone", true);
  if (model.frame.served) fitPhones();
  model.send_msg("up");
  return el.appendChild(root);
}
