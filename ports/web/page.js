// Loads the game, starts it, and asks it for each frame.
import { readAddress } from "./address.js";
import { canvas, element } from "./elements.js";
import { Files } from "./files.js";
import { Keyboard } from "./keyboard.js";
import createProgram from "./muster.js";
import { Screen } from "./screen.js";
import { Storage, USER_FOLDER, findTabs } from "./storage.js";

const DATA_FOLDER = "/muster";
const KEEPING_MILLISECONDS = 2000;

const curtain = element("curtain", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const status = element("status", HTMLElement);
const again = element("again", HTMLElement);
const refusal = element("refusal", HTMLElement);

/** @type {Program | undefined} */
let running;
let lastComplaint = "";

/** @param {string} text */
function stop(text) {
  running = undefined;
  status.textContent = text;
  curtain.hidden = again.hidden = false;
  progress.hidden = true;
}

/** @param {string} text */
function refuse(text) {
  element("refusal-text", HTMLElement).textContent = text;
  refusal.hidden = false;
}

/**
 * @param {string} name
 * @param {string | number} [argument]
 */
function game(name, argument) {
  const values = argument === undefined ? [] : [argument];
  try {
    return running?.ccall(name, "number", values.map((value) => typeof value), values) ?? 0;
  } catch (error) {
    stop(`The game has stopped, and what it had saved is safe. ${error}`);
    throw error;
  }
}

// The page knows the size, since a server that compresses gives another.
async function fetchCode() {
  const response = await fetch(new URL("muster.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for muster.wasm`);
  const whole = Number(document.body.dataset.bytes);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      bytes += chunk.length;
      progress.value = bytes / whole;
      status.textContent = `Loading: ${Math.floor(100 * progress.value)}%`;
      stream.enqueue(chunk);
    },
  });
  // Nor need the server know the file's type.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

function frame() {
  if (game("game_frame")) requestAnimationFrame(frame);
  else if (running) stop(lastComplaint || "The game is closed.");
}

/** @param {Program} program */
function play(program) {
  const { path, refusal } = readAddress(new URL(location.href), program.FS, DATA_FOLDER);
  if (refusal) refuse(refusal);
  if (program.callMain(path ? [path] : []) !== 0) throw new Error(lastComplaint);
  running = program;
  setInterval(() => game("game_keep", 0), KEEPING_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden && game("game_keep", 1));
  curtain.hidden = true;
  canvas.focus();
  requestAnimationFrame(frame);
}

async function start() {
  status.textContent = "Loading";
  const [code, tabs] = await Promise.all([WebAssembly.compileStreaming(fetchCode()), findTabs()]);
  const parts = {
    canvas,
    tabs,
    screen: new Screen(game),
    keyboard: new Keyboard(game),
    /** @type {(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(code, imports).then(done, fail),
    /** @type {(program: Program) => void} */
    preRun: ({ ENV }) =>
      void Object.assign(ENV, globalThis.musterVariables, { MUSTER_DATA: DATA_FOLDER, MUSTER_USER: USER_FOLDER }),
    /** @type {(line: string) => void} */
    printErr: (line) => console.error((lastComplaint = line)),
  };
  const program = await createProgram(parts);
  const storage = new Storage(program.FS, refuse);
  await storage.load();
  play(Object.assign(program, { files: new Files(game, storage) }));
}

/** @param {unknown} error */
function fail(error) {
  const isTooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  const hint = isTooOld ? " It needs a browser that has WebAssembly with SIMD." : "";
  stop(`The game could not start: ${error instanceof Error ? error.message : error}.${hint}`);
}

again.onclick = () => location.reload();
element("dismiss", HTMLElement).onclick = () => {
  refusal.hidden = true;
  canvas.focus();
};
start().catch(fail);
