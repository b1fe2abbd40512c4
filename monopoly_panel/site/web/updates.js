// Offers a new version, and downloads it only if that is wanted.

const HOUR = 3600e3;
let checkedAt = -Infinity;

async function checkForUpdate() {
  if (Date.now() - checkedAt < HOUR) return;
  try {
    const html = await (await fetch("index.html", { cache: "no-cache" })).text();
    const isCurrent = releaseIn(html).version === release.version;
    checkedAt = Date.now();
    if (isCurrent) await keepPage(html);
    else if (!(Date.now() < stored().noUpdateUntil)) await offerUpdate(html);
  } catch {
    // There is no network, and the game needs none.
  }
}

async function offerUpdate(html) {
  const [, bytes] = await takeStock(releaseIn(html));
  const later = () => store({ noUpdateUntil: Date.now() + 24 * HOUR });
  notice("update", say("newVersion", { total: Math.max(bytes / 1e6, 0.1) }), { update: () => update(html), later });
}

async function update(html) {
  const [wish, began] = [new AbortController(), Date.now()];
  const restart = () => inOrder(() => location.reload());
  const line = notice("update", say("starting"), { cancel: () => wish.abort() });
  try {
    await obtain(releaseIn(html), (...progress) => (line.firstChild.textContent = downloading(...progress)), wish.signal);
    wish.signal.throwIfAborted();
    if (!(await keepPage(html))) await forgetPage();
    // After a long wait they are playing again, and a restart would come as a surprise.
    if (Date.now() - began < SLOW) restart();
    else notice("update", say("updated"), { restart, later: null });
  } catch {
    checkedAt = -Infinity;
    if (!wish.signal.aborted) notice("update", say("notUpdated"), { tryAgain: checkForUpdate, later: null });
  }
}
