// Runs solo.py in a Web Worker, so that a bot's search never blocks the main thread.

export class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #pendingResolvers = []; // A FIFO queue, as the worker replies in request order.
  #failure = new Promise((_, reject) => {
    const rejectRequests = () => reject(new Error("The Python worker failed to load or crashed."));
    this.#worker.onerror = rejectRequests;
    this.#worker.onmessage = ({ data }) => {
      if (data) this.#pendingResolvers.shift()(JSON.parse(data));
      else rejectRequests();
    };
  });

  /** Resolves to the reply to `request`. Rejects if Python failed to load or has crashed. */
  sendRequest(request) {
    this.#worker.postMessage(JSON.stringify(request));
    const reply = new Promise((resolve) => this.#pendingResolvers.push(resolve));
    return Promise.race([this.#failure, reply]);
  }

  terminate() {
    this.#worker.terminate();
  }
}
