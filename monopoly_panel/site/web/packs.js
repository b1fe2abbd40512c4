// The files in a pack, as `packs.py` writes it: a line of names and sizes, and then their bytes.
async function unpack(pack) {
  const bytes = new Uint8Array(await pack.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.fromEntries(index.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

function scriptAddress(content) {
  return URL.createObjectURL(new Blob([content], { type: "text/javascript" }));
}
