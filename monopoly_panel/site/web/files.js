// Downloads the site's files, and keeps them for visits with no network.
//
// Each is named by its content, and a version is a page that names its files. The kept page is
// replaced only once all of the next one's files are here, so two versions never mix.

const HOME = new URL(".", location.href).href;
const [RETRY, SLOW, STALLED] = [3000, 6000, 30000];
const CACHE_NAME = `monopoly-panel ${HOME}`;
// There is none without HTTPS, and then every visit needs the network.
const openCache = async () => window.caches?.open(CACHE_NAME).catch(() => null);

function releaseOf(page) {
  return JSON.parse(page.getElementById("release").textContent);
}

function releaseIn(html) {
  return releaseOf(new DOMParser().parseFromString(html, "text/html"));
}

function snapshotName({ version }) {
  return `${HOME}memory-${version}?${encodeURIComponent(navigator.userAgent)}`;
}

async function keptFile(name) {
  return (await openCache())?.match(name).then((file) => file?.blob()).catch(() => null);
}

async function keepFile(name, file) {
  await (await openCache())?.put(name, new Response(file)).catch(() => {}); // it may be full
  return file;
}

// One try, which ends when nothing has come for a while. Gives null if the connection failed.
async function fetchPart(name, count, cancelled) {
  const request = new AbortController();
  const stop = () => request.abort();
  let timer = setTimeout(stop, STALLED);
  cancelled?.addEventListener("abort", stop);
  try {
    const answer = await fetch(name, { signal: request.signal, cache: window.caches ? "no-store" : "default" });
    if (answer.status >= 500) return null;
    const chunks = [];
    for (let reader = answer.body.getReader(), chunk; (chunk = (await reader.read()).value); chunks.push(chunk)) {
      clearTimeout(timer);
      timer = setTimeout(stop, STALLED);
      count(chunk.length);
    }
    return new Blob(chunks, { type: answer.headers.get("Content-Type") ?? "" });
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function downloadPart(name, size, count, cancelled) {
  for (;;) {
    cancelled?.throwIfAborted();
    let received = 0;
    const part = await fetchPart(name, (bytes) => ((received += bytes), count(bytes)), cancelled);
    if (part?.size === size) return keepFile(name, part);
    if (part) throw new Error(`${name} is not what the page expects.`);
    if (received) count(-received);
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

// Parts are kept as they come, so a broken connection or a reload loses little.
async function download(name, sizes, count, cancelled) {
  const parts = [];
  for (const [part, size] of Object.entries(sizes)) {
    const kept = await keptFile(part);
    if (kept) count(size);
    parts.push(kept ?? (await downloadPart(part, size, count, cancelled)));
  }
  if (name in sizes) return parts[0];
  // A pack is kept inflated, as inflating it would slow every start.
  const pack = new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip")));
  return pack.blob().then((file) => keepFile(name, file)).finally(async () => {
    for (const part in sizes) await (await openCache())?.delete(part);
  });
}

// The files that are kept already, and the bytes that the others come to.
async function takeStock({ parts }) {
  const kept = Object.fromEntries(await Promise.all(Object.keys(parts).map(async (name) => [name, await keptFile(name)])));
  const sizes = Object.keys(parts).flatMap((name) => (kept[name] ? [] : Object.values(parts[name])));
  return [kept, sizes.reduce((sum, size) => sum + size, 0)];
}

// Gives every file by name. `report` hears the bytes that have come, their total, and if it is slow.
async function obtain(release, report, cancelled) {
  const [files, total] = await takeStock(release);
  let [done, timer] = [0];
  function count(bytes) {
    done += bytes;
    if (bytes < 0 || cancelled?.aborted) return;
    report(done, total, false);
    clearTimeout(timer);
    timer = setTimeout(() => report(done, total, true), SLOW);
  }
  const missing = Object.keys(files).filter((name) => !files[name]);
  if (total) count(0);
  const get = async (name) => (files[name] = await download(name, release.parts[name], count, cancelled));
  const results = await Promise.allSettled(missing.map(get));
  clearTimeout(timer);
  for (const { reason } of results) if (reason) throw reason;
  return files;
}

// Makes this page the one that opens from now on. Gives whether there was room for it.
async function keepPage(html) {
  const cache = await openCache();
  const files = await Promise.all(Object.keys(releaseIn(html).parts).map((name) => cache?.match(name)));
  if (!files.every(Boolean)) return false;
  await cache.put(HOME, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await navigator.serviceWorker?.register("service-worker.js");
  return true;
}

async function forgetPage() {
  await (await openCache())?.delete(HOME);
}

async function forgetOtherVersions(release) {
  const cache = await openCache();
  const page = await cache?.match(HOME);
  if (!page || releaseIn(await page.text()).version !== release.version) return;
  const wanted = [HOME, snapshotName(release), ...Object.keys(release.parts)].map((name) => new URL(name, HOME).href);
  for (const file of await cache.keys()) if (!wanted.includes(file.url)) await cache.delete(file);
}
