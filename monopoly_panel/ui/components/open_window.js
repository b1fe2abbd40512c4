function mount(model, el) {
  const button = el.appendChild(setAttributes(make("button", "", model.label), { type: "button" }));
  // A browser opens a window only straight after a press, so the server cannot do it.
  button.addEventListener("click", () => {
    const address = Object.assign(new URL(location.href), { search: model.query });
    open(address, model.query, "popup,width=1280,height=800")?.focus();
  });
}
