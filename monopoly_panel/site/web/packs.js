// A pack, as `packs.py` writes it, is a line of names and sizes, and then the files.
const MAX_INDEX_BYTES = 500_000;

// `cut` gives a file from where it starts and ends.
async function filesIn(pack, cut) {
  const [index] = (await pack.slice(0, MAX_INDEX_BYTES).text()).split("\n", 1);
  let at = index.length + 1;
  return Object.fromEntries(JSON.parse(index).map(([name, size]) => [name, cut(at, (at += size))]));
}

// Blobs take no memory until they are read.
function blobsIn(pack) {
  return filesIn(pack, (start, end) => pack.slice(start, end));
}

async function bytesIn(pack) {
  const bytes = new Uint8Array(await pack.arrayBuffer());
  return filesIn(pack, (start, end) => bytes.subarray(start, end));
}

function scriptAddress(content) {
  return URL.createObjectURL(new Blob([content], { type: "text/javascript" }));
}
