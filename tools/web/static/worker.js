// Starts Pyodide with NumPy and the checker, and then answers each request with its verdict.

import { loadPyodide } from "./runtime/pyodide.js";
import createPyodideModule from "./runtime/pyodide.asm.js";

const RUNTIME = new URL("runtime/", import.meta.url).href;
const fail = () => postMessage({ trouble: "crashed" });

// Pyodide waits forever if its .wasm file fails to load, or if the host gives it another type.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (source, imports) => {
  const headers = { "content-type": "application/wasm" };
  const typed = Promise.resolve(source).then(({ body }) => new Response(body, { headers }));
  return instantiate(typed, imports).catch(fail);
};

async function start() {
  const archives = ["numpy.zip", "checker.zip"].map(async (name) =>
    (await fetch(RUNTIME + name, { cache: "no-cache" })).arrayBuffer()
  );
  const [python, ...unopened] = await Promise.all([
    loadPyodide({ indexURL: RUNTIME, packageBaseUrl: RUNTIME, createPyodideModule }),
    ...archives,
  ]);
  for (const archive of unopened) python.unpackArchive(archive, "zip");
  const { check } = python.pyimport("in_page");
  onmessage = ({ data }) => postMessage(JSON.parse(check(JSON.stringify(data))));
  postMessage({});
}

start().catch(fail);
