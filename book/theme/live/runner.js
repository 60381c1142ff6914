// Runs the module in a worker, so that a panic or an endless loop cannot stop the page.
/* exported Runner, loadBuild */
"use strict";

/** How long the module may take over one question. */
const PATIENCE_SECONDS = 5;

/**
 * Loads one of the scripts in which `cargo book` wraps a module.
 * @param {string} address
 * @returns {Promise<Build>}
 */
function loadBuild(address) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = address;
    script.addEventListener("build", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    script.onerror = () => reject(new Error(`Cannot load ${address}.`));
    script.onload = () => script.remove();
    document.head.append(script);
  });
}

/** The worker's whole program. It is sent as text, so it can use nothing outside itself. */
function liveWorker() {
  /** @type {WebAssembly.Module} */
  let module;
  /** @type {Exports | null} */
  let wasm = null;

  onmessage = (/** @type {MessageEvent<WebAssembly.Module | string>} */ { data }) => {
    if (typeof data !== "string") {
      module = data;
      return;
    }
    wasm ??= /** @type {Exports} */ (new WebAssembly.Instance(module).exports);
    const { memory, reserve, answer, reply_start, reply_length } = wasm;
    const reply = () => {
      const [start, length] = [reply_start() >>> 0, reply_length()];
      return new TextDecoder().decode(new Uint8Array(memory.buffer, start, length));
    };
    const question = new TextEncoder().encode(data);
    const start = reserve(question.length) >>> 0;
    new Uint8Array(memory.buffer).set(question, start);
    try {
      answer();
      postMessage(JSON.parse(reply()));
    } catch (trap) {
      wasm = null;
      // A panic leaves its message as the reply. Exhausting the stack or the memory leaves none.
      let panic = `${trap}. Does a function call itself, or allocate, without end?`;
      try {
        panic = reply() || panic;
      } finally {
        postMessage({ panic });
      }
    }
  };
}

class Runner {
  static program = URL.createObjectURL(
    new Blob([`(${liveWorker})()`], { type: "text/javascript" }),
  );

  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #module;
  /** Gives up on the question that is being answered. */
  #abandon = () => {};

  /** The exercises that the module has turned out to lack. @type {string[]} */
  unwritten = [];

  /** @param {string} text A compiled build's text. */
  static async unpack(text) {
    const packed = await fetch(`data:application/gzip;base64,${text}`);
    const bytes = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip")));
    return WebAssembly.compile(await bytes.arrayBuffer());
  }

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * Asks the module a question. Rejects with an error whose message is for the reader.
   * @template {keyof Questions} Kind
   * @param {Kind} kind
   * @param {Questions[Kind][0]} question
   * @returns {Promise<Questions[Kind][1]>}
   */
  async ask(kind, question) {
    const sent = this.#queue.then(() => this.#send(JSON.stringify({ [kind]: question })));
    this.#queue = sent.catch(() => {});
    const reply = await sent;
    if ("Ok" in reply) return /** @type {Questions[Kind][1]} */ (reply.Ok);
    if ("Err" in reply) throw new Error(reply.Err);

    const [todo, exercise] = reply.panic.match(/(\w+\/\w+) is not written yet[^,]*/) ?? [];
    if (!exercise) throw new Error(`Your code stopped: ${reply.panic}`);
    if (this.unwritten.includes(exercise)) {
      throw new Error(`A live figure will run your code here, but ${todo}`, { cause: "unwritten" });
    }
    // The figure may be able to do without it.
    this.unwritten.push(exercise);
    return this.ask(kind, question);
  }

  stop() {
    this.#abandon();
    this.#worker?.terminate();
    this.#worker = null;
  }

  /**
   * @param {string} question
   * @returns {Promise<Reply>}
   */
  #send(question) {
    if (!this.#worker) {
      this.#worker = new Worker(Runner.program);
      this.#worker.postMessage(this.#module);
    }
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      const fail = (/** @type {string} */ message) => {
        reject(new Error(message));
        this.stop();
      };
      this.#abandon = () => {
        clearTimeout(timer);
        reject(new Error("Your code was replaced.", { cause: "replaced" }));
      };
      const timer = setTimeout(
        () => fail(`Your code was stopped after ${PATIENCE_SECONDS} seconds. Is a loop endless?`),
        1000 * PATIENCE_SECONDS,
      );
      worker.onerror = (error) => fail(`The figure could not run: ${error.message}`);
      worker.onmessage = ({ data }) => {
        clearTimeout(timer);
        resolve(data);
      };
      worker.postMessage(question);
    });
  }
}
