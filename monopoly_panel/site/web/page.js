// Starts Python in a worker, and carries messages between it, Bokeh and the browser's storage.

const records = new Records();
const otherTabs = new BroadcastChannel("monopoly-panel");
let worker, drawn, retry, wantsKeeping;
let isPresent = true;
let queue = Promise.resolve();

const tell = (message) => worker.postMessage(JSON.stringify(message));

// So a move is stored before it is drawn.
function inOrder(work) {
  return (queue = queue.then(work).catch(reportError));
}

async function save(changes) {
  clearTimeout(retry);
  try {
    // A second try opens the connection again.
    await records.write(changes).catch(() => records.write({}));
    otherTabs.postMessage("changed");
    notice("unsaved");
  } catch {
    if (!retry) notice("unsaved", say("unsaved"), { ok: null });
    retry = setTimeout(() => inOrder(() => save({})), RETRY);
    return;
  }
  retry = null;
  // Firefox asks the person, so this waits until there is something to keep.
  wantsKeeping ??= tellIfKept("persist");
}

async function tellIfKept(question) {
  tell({ isKept: Boolean(await navigator.storage?.[question]?.().catch(() => false)) });
}

function setPresent(present) {
  if (present !== isPresent) tell({ isPresent: (isPresent = present) });
}

async function followOtherTabs() {
  const changes = await records.changes().catch(() => null);
  const added = Object.values(changes?.added ?? {});
  if (!added.length && !changes?.removed.length) return;
  // If two tabs ran one game's bots, each would go on in a copy.
  const game = new URLSearchParams(location.search).get("game");
  if (added.some((record) => JSON.parse(record).item.id === game)) setPresent(false);
  tell({ stored: changes });
  if (!document.hidden) dispatchEvent(new Event("monopoly-changed"));
}

function link(doc) {
  const changes = [];
  const send = () => tell({ patch: doc.create_json_patch(changes.splice(0)) });
  doc.on_change((change) => change.sync && changes.push(change) === 1 && queueMicrotask(send));
}

async function showApp(json, scripts) {
  await Promise.all([scripts, tellIfKept("persisted")]);
  drawn = Bokeh.require("document").Document.from_json(json);
  link(drawn);
  Bokeh.embed.add_document_standalone(drawn, document.getElementById("app"));
  if (!matchMedia("(display-mode: standalone)").matches) {
    navigator.serviceWorker?.ready.then(({ scope }) => tell({ canBeInstalled: scope === HOME }));
  }
  otherTabs.onmessage = () => inOrder(followOtherTabs);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    inOrder(followOtherTabs).then(() => setPresent(true));
    checkForUpdate();
  });
  for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, () => setPresent(true), true);
  await followOtherTabs();
}

async function openServer(query) {
  if (!navigator.onLine) return notice("server", say("needsNetwork"), { ok: null });
  const go = () => location.assign(`${release.server}?${query}&language=${document.documentElement.lang}&from=site`);
  // A page on HTTPS may lead to plain HTTP, but may not ask it anything.
  if (location.protocol === "https:" && release.server.startsWith("http:")) return go();
  notice("server", say("starting"));
  const request = { method: "HEAD", mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(8000) };
  const isUp = await fetch(release.server, request).catch(() => false);
  notice("server", isUp ? "" : say("noServer"), { ok: null, goAnyway: go });
  if (isUp) go();
}

async function runScripts(pack) {
  for (const content of Object.values(await blobsIn(pack))) {
    const script = Object.assign(document.createElement("script"), { src: scriptAddress(content) });
    await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  }
}

function fail(error) {
  console.error(error);
  showFailure("failed", async () => {
    await (await openCache())?.delete(snapshotName(release));
    location.reload();
  });
}

async function start() {
  takeFromAddress();
  showLanguage();
  if (!window.WebAssembly || !window.DecompressionStream) return showFailure("tooOld");
  showProgress(say("starting"));
  const files = await obtain(release, (done, total, isSlow) => showProgress(downloading(done, total, isSlow), done / total)).catch(console.error);
  checkForUpdate();
  if (!files) return showFailure("notDownloaded");
  showProgress(say("starting"));
  const pack = (name) => files[release.names[`${name}.pack`]];
  worker = new Worker(scriptAddress(release.worker), { type: "module" });
  worker.onerror = fail;
  const { added = {} } = await records.changes().catch(() => ({}));
  worker.postMessage({
    packs: ["python", "libraries", "game"].map(pack),
    cacheName: CACHE_NAME,
    snapshotName: snapshotName(release),
    opening: JSON.stringify({ records: added, offersOnline: Boolean(release.server) }),
  });
  const scripts = runScripts(pack("scripts"));
  worker.onmessage = ({ data }) => {
    const message = typeof data === "string" ? JSON.parse(data) : data;
    if (message.imported) showProgress(say("preparing"), message.imported);
    else if (message.failed === "tooOld") showFailure("tooOld");
    else if (message.failed) fail(message.failed);
    else if (message.document) inOrder(() => showApp(message.document, scripts).catch(fail));
    else if (message.store) inOrder(() => save(message.store));
    else if (message.patch) inOrder(() => drawn.apply_json_patch(message.patch));
    else inOrder(() => void openServer(message.server));
  };
  addEventListener("online", checkForUpdate);
  await forgetOtherVersions(release);
}

start().catch(fail);
