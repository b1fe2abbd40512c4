// What the page says by itself: while Python starts, and of updates and storage.

const release = releaseOf(document);

// Once the app is up, it sets the page's language.
function say(name, values = {}) {
  const code = document.documentElement.lang;
  const number = (value) => value.toLocaleString(code, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  return release.words[code][name].replace(/\{(\w+)\}/g, (_, key) => number(values[key]));
}

function showLanguage() {
  const wanted = [stored().language, ...navigator.languages].map((code) => code?.split("-")[0]);
  const language = (document.documentElement.lang = wanted.find((code) => code in release.words) ?? "en");
  for (const button of document.querySelectorAll("#splash button")) {
    button.hidden = button.lang === language;
    button.onclick = () => (store({ language: button.lang }), showLanguage());
  }
  document.title = say("title");
  for (const node of document.querySelectorAll("[data-words]")) node.textContent = say(node.dataset.words);
}

function showProgress(text, share) {
  const bar = document.querySelector("#splash progress");
  if (!bar) return;
  document.querySelector("#splash span").textContent = text;
  if (share) bar.value = share;
  else bar.removeAttribute("value");
}

function downloading(done, total, isSlow) {
  return say("downloading", { done: done / 1e6, total: total / 1e6 }) + (isSlow ? ` · ${say("slow")}` : "");
}

// There is one notice of each name. With no text, it goes.
function notice(name, text, buttons = {}) {
  const notices = document.getElementById("notices");
  notices.querySelector(`.${name}`)?.remove();
  if (!text) return;
  const line = notices.appendChild(Object.assign(document.createElement("p"), { className: name }));
  line.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [label, run] of Object.entries(buttons)) {
    const button = line.appendChild(Object.assign(document.createElement("button"), { textContent: say(label) }));
    button.addEventListener("click", () => (line.remove(), run?.()));
  }
  return line;
}

function showFailure(words, retry = () => location.reload()) {
  document.querySelector("#splash progress")?.remove();
  document.querySelector("#splash span")?.replaceChildren();
  notice("failure", say(words), { tryAgain: retry });
}
