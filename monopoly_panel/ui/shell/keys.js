// The keyboard, real or on screen, and double clicks.

const shownIn = (scope, selector) => [...descendants(scope)].filter((node) => node.matches(selector) && isShown(node));

const closableDialog = (app) => shownIn(app, "dialog[open][data-closable]")[0];
const closeDialog = (app) => closableDialog(app)?.dispatchEvent(new Event("cancel"));

const stopChatting = () => (window.monopolyIsChatting = false);

function submitFrom(field, event) {
  // JupyterLab cancels the browser's own submitting.
  if (field.form && field.matches("input")) {
    event.preventDefault();
    return field.form.requestSubmit();
  }
  const form = field.matches?.("input") && [...ancestors(field)].find((node) => node.classList?.contains("form"));
  if (form) shownIn(form, "button")[0]?.click();
}

function pressShortcut(app, event) {
  if (event.key === "Escape" && !event.repeat) closeDialog(app);
  const target = event.composedPath()[0];
  if (event.key === "Tab") stopChatting();
  if (event.key === "Enter" && !event.repeat && !event.isComposing) submitFrom(target, event);
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping(target)) return;
  // The box may have lost the focus to a new screen, in the middle of a word.
  const [chat] = window.monopolyIsChatting || target.closest?.(".chatting") ? shownIn(app, ".chatting input") : [];
  if (chat) return event.key.length === 1 && !(event.key === " " && target.matches("button")) && chat.focus();
  if (event.repeat && ["Enter", " "].includes(event.key)) event.preventDefault();
  // By the key's place when it types another script, as a Bangla keyboard does.
  const typed = /^[a-z0-9]$/i.test(event.key) ? event.key : event.code?.match(/^(?:Key|Digit)(.)$/)?.[1];
  if (!typed || event.repeat) return;
  const scope = typed.toLowerCase() === "z" ? app : (shownIn(app, "dialog[open]")[0] ?? app); // undo works behind a dialog
  const [button] = shownIn(scope, `[aria-keyshortcuts="${typed.toLowerCase()}"]`);
  if (!button) return;
  event.preventDefault();
  button.focus({ preventScroll: true });
  button.click();
}

// Keeps Jupyter's own one-letter shortcuts from firing while the game has the focus.
function keepKeysFromJupyter(view) {
  const outermost = [...ancestors(view.el)].findLast((node) => node.shadowRoot);
  outermost?.setAttribute("data-lm-suppress-shortcuts", "true");
}

// The second click of a double click may land on the button that replaced the first.
function secondClickDropper() {
  let mayRepeat = null;
  return (event) => {
    const button = event.composedPath().find((node) => node.matches?.("button"));
    if (button && event.detail > 1 && !(button === mayRepeat && button.choice.repeats)) event.stopPropagation();
    else mayRepeat = button?.choice?.repeats ? button : null;
  };
}

// Only the words on Panel's download button hear a click, and no key reaches them.
function pressDownload(event) {
  const [target] = event.composedPath();
  const link = target.matches?.("button.bk-btn") ? target.querySelector("a") : null;
  link?.click();
}

function returnFocus(app, opener) {
  const usable = opener?.isConnected && opener.matches("button") && isInside(opener, app) && isShown(opener);
  (usable ? opener : (shownIn(app, "button.primary")[0] ?? app)).focus({ preventScroll: true });
}

// A phone's keyboard has taken part of the window, after the browser scrolled to the field.
function keepFieldInView(app) {
  const field = focused();
  if (!isTyping(field) || field.matches("select") || !isInside(field, app) || visualViewport.scale > 1.01) return;
  requestAnimationFrame(() => field.scrollIntoView({ block: "center" }));
}
