// Python's memory after its imports, as a file: Pyodide's header, and then the heap.
//
// Pyodide's snapshots are experimental, so this uses private names of the version that is pinned.
// It would copy the heap twice, and a worker seldom frees such copies. So it gets only the header.

function memoryOf(pyodide) {
  const module = pyodide._module;
  const { HEAP8, __hiwire_get } = module;
  // It refuses a reference to JavaScript that has been freed, and importing Panel leaves one.
  Object.assign(module, { HEAP8: new Int8Array(), __hiwire_get: (index) => __hiwire_get(index) ?? null });
  try {
    // Panel also holds a function for its own link to a page, which the site does not use.
    const header = pyodide.makeMemorySnapshot({ serializer: () => null });
    return new Blob([header, HEAP8.subarray(0, module._sbrk(0))]);
  } finally {
    Object.assign(module, { HEAP8, __hiwire_get });
  }
}

// Gives the options of `loadPyodide`, with the function that fills its module's heap.
async function restoring(memory) {
  const [, headerSize] = new Uint32Array(await memory.slice(0, 8).arrayBuffer());
  return {
    _loadSnapshot: await memory.slice(0, headerSize).arrayBuffer(),
    _snapshotDeserializer: () => ({}),
    async fill(module) {
      module._malloc(memory.size); // only to make the heap grow
      const reader = memory.slice(headerSize).stream().getReader();
      for (let at = 0, chunk; (chunk = (await reader.read()).value); at += chunk.length) module.HEAPU8.set(chunk, at);
    },
  };
}
