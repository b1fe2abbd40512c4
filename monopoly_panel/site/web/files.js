// Downloads the site's files, and keeps them for visits with no network.
//
// Each is named by its content, and a version is a page that names its files. The kept page is
// replaced only once all of the next one's files are here, so two versions never mix.

const HOME = new URL(".", location.href).href;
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

// A pack is kept uncompressed, as inflating it would take a third of each start.
async function download(name, size, count) {
  const answer = await fetch(name);
  if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const counted = answer.body.pipeThrough(counter);
  const content = name.endsWith(".pack") ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
  const file = await new Response(content, { headers: answer.headers }).blob();
  if (received !== size) throw new Error(`${name} is not what the page expects.`);
  return file;
}

// Gives every file by name. `report` hears how many bytes have come, of those that must.
async function obtain({ sizes }, report) {
  const [cache, names] = [await openCache(), Object.keys(sizes)];
  const kept = await Promise.all(names.map((name) => cache?.match(name).then((file) => file?.blob()).catch(() => null)));
  const total = names.reduce((sum, name, at) => sum + (kept[at] ? 0 : sizes[name]), 0);
  let done = 0;
  const files = names.map(async (name, at) => {
    if (kept[at]) return [name, kept[at]];
    const file = await download(name, sizes[name], (bytes) => report((done += bytes), total));
    await cache?.put(name, new Response(file)).catch(() => {});
    return [name, file];
  });
  return Object.fromEntries(await Promise.all(files));
}

// Makes this page the one that opens from now on. Gives whether there was room for it.
async function keepPage(html) {
  const cache = await openCache();
  const files = await Promise.all(Object.keys(releaseIn(html).sizes).map((name) => cache?.match(name)));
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
  const wanted = [HOME, snapshotName(release), ...Object.keys(release.sizes)].map((name) => new URL(name, HOME).href);
  for (const file of await cache.keys()) if (!wanted.includes(file.url)) await cache.delete(file);
}
