function mount(model, el) {
  const row = make("div", "three-fields");
  for (const [name, [words, options]] of Object.entries(model.fields)) {
    const select = setAttributes(make("select"), { id: name });
    select.append(...Object.entries(options).map(([value, text]) => new Option(text, value)));
    const chosen = name === "language" ? model.language : stored()[name];
    if (chosen in options) select.value = chosen;
    select.addEventListener("change", () => {
      store({ [name]: select.value });
      model.send_msg([name, select.value]);
    });
    row.append(setAttributes(make("label", "muted", words), { for: name }), select);
  }
  el.append(row);
  if (!model.words.volume) return;

  const volume = setAttributes(make("input"), { type: "range", step: "10", value: stored().volume ?? USUAL_VOLUME });
  volume.addEventListener("change", () => {
    store({ volume: volume.value });
    tellShell(el, { sound: "pay" });
  });
  el.appendChild(make("label", "volume", model.words.volume)).append(volume);
  // A browser allows notifications only over HTTPS, or on this computer.
  if (isSecureContext && window.Notification && Notification.permission !== "denied") {
    const isOn = Boolean(stored().notify) && Notification.permission === "granted";
    const notify = Object.assign(make("input"), { type: "checkbox", checked: isOn });
    notify.addEventListener("change", async () => {
      notify.checked &&= (await Notification.requestPermission()) === "granted";
      store({ notify: notify.checked ? "on" : "" });
    });
    el.appendChild(make("label", "", model.words.notify)).prepend(notify);
  }
  if (!navigator.vibrate) return;

  const vibration = Object.assign(make("input"), { type: "checkbox", checked: stored().vibration !== "off" });
  vibration.addEventListener("change", () => store({ vibration: vibration.checked ? "" : "off" }));
  el.appendChild(make("label", "", model.words.vibration)).prepend(vibration);
}
