// Python in a worker, which is replaced when a check has to be stopped.

export const SECONDS = 10;

let worker = null;
let queue = Promise.resolve();

function nextMessage(thread) {
  return new Promise((resolve) => {
    thread.onmessage = ({ data }) => resolve(data);
    thread.onerror = () => resolve({ trouble: "crashed" });
  });
}

function discard() {
  worker.thread.terminate();
  worker = null;
}

/** Begin to load Python, unless that has begun. */
export function prepare() {
  if (!worker) {
    const thread = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker = { thread, started: nextMessage(thread) };
  }
  return worker;
}

async function run(request, running) {
  // The connection may have come back since a start that failed.
  if ((await prepare().started).trouble) discard();
  const { thread, started } = prepare();
  if ((await started).trouble) return { trouble: "not loaded" };
  let timer;
  const stopped = new Promise((resolve) => {
    timer = setTimeout(resolve, 1000 * SECONDS, { trouble: "too long" });
    running(() => resolve({ trouble: "stopped" }));
  });
  thread.postMessage(request);
  const reply = await Promise.race([nextMessage(thread), stopped]);
  clearTimeout(timer);
  if (reply.trouble) {
    discard();
    prepare();
  }
  return reply;
}

/**
 * The reply of in_page.py, or {trouble}. Checks take turns. When this one's turn comes, `running`
 * gets a function that stops it.
 */
export function check(request, running) {
  return queue = queue.then(() => run(request, running));
}
