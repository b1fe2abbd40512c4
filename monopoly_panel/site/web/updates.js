// Offers a new version, and downloads it only if that is wanted.

const HOURS_BETWEEN_CHECKS = 1;
let checkedAt = -Infinity;

async function checkForUpdate() {
  if (Date.now() - checkedAt < HOURS_BETWEEN_CHECKS * 3600e3) return;
  try {
    const html = await (await fetch("index.html", { cache: "no-cache" })).text();
    const isCurrent = releaseIn(html).version === release.version;
    checkedAt = Date.now();
    if (isCurrent) await keepPage(html);
    else notice("update", say("newVersion"), { update: () => update(html), later: null });
  } catch {
    // There is no network, and the game needs none.
  }
}

async function update(html) {
  try {
    await obtain(releaseIn(html), (done, total) => notice("update", downloading(done, total)));
    if (!(await keepPage(html))) await forgetPage();
    await inOrder(() => location.reload());
  } catch {
    checkedAt = -Infinity;
    notice("update", say("notUpdated"), { tryAgain: checkForUpdate, later: null });
  }
}
