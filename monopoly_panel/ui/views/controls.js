function mount(model, el, view) {
  const root = frame(model, el, view);
  root.append(...model.get_child("pieces"));
  if (root === el) return;
  root.addEventListener("click", secondClickDropper(), true);
  root.addEventListener("click", pressDownload);
  root.addEventListener("keydown", (event) => pressShortcut(root, event));
  root.addEventListener("shell-request", ({ detail }) => "focus" in detail && returnFocus(root, detail.focus));
  model.on("after_render", () => keepKeysFromJupyter(view));
  watchConnection(model, root);
  if (model.autosave) ownSecret(model.cookie).then((secret) => model.send_msg({ secret }));
}

// The same secret as the whole app's, so that the game is also in its list of saved games.
async function ownSecret(cookie) {
  if (cookie) await exchangeSecret(cookie);
  const digits = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte.toString(16).padStart(2, "0"));
  const secret = /^[0-9a-f]{64}$/.test(stored().secret) ? stored().secret : digits.join("");
  store({ secret });
  return secret;
}

function watchConnection(model, root) {
  const banner = setAttributes(make("p", "banner warning", model.lost), { role: "alert", hidden: "hidden" });
  const { served } = model.frame;
  const connection = new Connection({
    served,
    ask: () => model.send_msg("up"),
    setLost(lost) {
      banner.hidden = !lost;
      root.classList.toggle("lost", lost);
    },
  });
  const pulse = setInterval(() => isShown(root) && !document.hidden && connection.tick(), TICK);
  root.prepend(banner);
  model.on("answers", () => connection.heard());
  model.on("remove", () => clearInterval(pulse));
}
