function mount(model, el) {
  const { label, sending, most, part, tooLarge, unreadable } = model.terms;
  const face = make("label", "file-button", label);
  const field = setAttributes(make("input"), { type: "file" });
  const bar = setAttributes(make("progress"), { "aria-label": sending, hidden: "hidden" });
  const hint = setAttributes(make("p", "hint"), { role: "status" });
  let coming = null;

  function stop(why = "") {
    [coming, bar.hidden, hint.textContent, field.value] = [null, true, why, ""];
  }

  function sendFrom(offset) {
    const { id, file } = coming;
    const reader = new FileReader();
    reader.onload = () => model.send_msg([id, file.size, offset, reader.result.split(",")[1] ?? ""]);
    reader.onerror = () => stop(unreadable);
    reader.readAsDataURL(file.slice(offset, offset + part));
    [bar.hidden, bar.value] = [false, offset / (file.size || 1)];
    tellShell(el, { sending: true });
  }

  field.addEventListener("change", () => {
    const [file] = field.files;
    if (!file || file.size > most) return stop(file ? tooLarge : "");
    [coming, hint.textContent] = [{ id: Date.now(), file }, ""];
    sendFrom(0);
  });
  model.on("received", () => {
    const [id, size] = model.received;
    if (id !== coming?.id) return;
    if (size < coming.file.size) sendFrom(size);
    else stop();
  });
  face.append(field);
  el.append(face, bar, hint);
}
