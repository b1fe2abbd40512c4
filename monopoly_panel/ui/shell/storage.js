// What the browser keeps between visits.

const STORAGE = "monopoly-panel";
const USUAL_VOLUME = 60;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE)) ?? {};
  } catch {
    return {};
  }
}

function store(values) {
  try {
    localStorage.setItem(STORAGE, JSON.stringify({ ...stored(), ...values }));
  } catch {
    // With storage blocked the game still works, until the page is reloaded.
  }
}

// A link may name a language, and the static site says when it has sent someone to its server.
function takeFromAddress() {
  const address = new URL(location.href);
  for (const [key, pattern] of Object.entries({ language: /^[a-z]{2,3}$/, from: /^site$/ })) {
    if (!pattern.test(address.searchParams.get(key) ?? "")) continue;
    store({ [key]: address.searchParams.get(key) });
    address.searchParams.delete(key);
    history.replaceState(history.state, "", address);
  }
}

// The server keeps a copy of the secret in a cookie. This restores whichever of the two is missing.
async function exchangeSecret(url) {
  for (;;) {
    const request = { method: "POST", headers: { "X-Monopoly-Secret": stored().secret ?? "none" } };
    const answer = await fetch(url, request).catch(() => null);
    if (answer?.ok) {
      const { secret } = await answer.json().catch(() => ({}));
      if (secret) store({ secret });
      return secret;
    }
    if (answer?.status < 500) return undefined;
    // Going on without it would start a new person, and overwrite the cookie.
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}
