// On plain HTTP there is no navigator.clipboard, but copying a selection still works.
async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  const [opener, field] = [focused(), Object.assign(make("textarea"), { value: text, readOnly: true })];
  field.style.cssText = "position: fixed; top: 0; opacity: 0";
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  field.remove();
  opener?.focus();
  return isCopied;
}

function mount(model, el) {
  const { words } = model;
  const [share, copier] = [words.share, words.copy].map((label) => setAttributes(make("button", "", label), { type: "button" }));
  const [buttons, apps] = [make("div", "buttons"), setAttributes(make("div", "apps"), { hidden: "hidden" })];
  const said = setAttributes(make("p", "hint said"), { role: "status" });

  share.addEventListener("click", () => {
    if (navigator.share) return navigator.share({ text: model.text, url: model.url }).catch(() => {});
    const message = encodeURIComponent(`${model.text} ${model.url}`);
    const ways = { WhatsApp: `https://wa.me/?text=${message}`, SMS: `sms:?&body=${message}`, [words.email]: `mailto:?body=${message}` };
    const links = Object.entries(ways).map(([name, href]) => setAttributes(make("a", "", name), { href, target: "_blank", rel: "noopener" }));
    apps.replaceChildren(...links);
    apps.hidden = !apps.hidden;
  });
  copier.addEventListener("click", async () => (said.textContent = (await copy(model.url)) ? words.copied : words.failed));
  buttons.append(share, copier);
  el.append(buttons, apps, said);
}
