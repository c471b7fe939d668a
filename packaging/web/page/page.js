// Loads the game, starts it, and gives it its frames. src/app/web is the game's side.
/* global createScree, keepFolder, listenForFiles, listenForText, listenForTilt, Network */
"use strict";

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} cause */
function giveUp(cause) {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("message").textContent = cause;
}

/** @returns {string} What this browser lacks, or nothing. */
function lack() {
  if (typeof WebAssembly !== "object") return "Scree needs WebAssembly, which this browser lacks or has turned off.";
  const probe = document.createElement("canvas").getContext("webgl");
  if (!probe) return "Scree needs WebGL, which this browser lacks or has turned off.";
  return "";
}

/** @param {string} address */
async function fetchOrThrow(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response;
}

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
async function fetchProgram(name) {
  const bar = /** @type {HTMLProgressElement} */ (element("progress"));
  const script = document.createElement("script");
  script.src = name + ".js";
  const hasScript = new Promise(resolve => (script.onload = script.onerror = resolve));
  document.head.append(script);
  const [sizes, program] = await Promise.all([fetchOrThrow("sizes.json"), fetchOrThrow(name + ".wasm")]);
  bar.max = (await sizes.json())[name];
  const reader = /** @type {ReadableStream<Uint8Array>} */ (program.body).getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    bar.value += part.value.length;
  }
  await hasScript;
  return new Blob(parts).arrayBuffer();
}

/**
 * A hidden tab gets frames only while the game asks for them: for the hourglass, or to finish an autosave.
 * @param {Game} game
 */
function runFrames(game) {
  let last = performance.now();
  let isBusy = true;
  let hasFailed = false;
  const frame = () => {
    if (hasFailed) return;
    const now = performance.now();
    try {
      isBusy = Boolean(game._scree_frame(isBusy ? now - last : 16));
    } catch (error) {
      hasFailed = true;
      console.error(error);
      giveUp(`Scree has stopped (${error}). A world that is too large for the browser's memory can cause this. ` +
        "Reload the page to get back your last autosave.");
    }
    last = now;
  };
  const whileSeen = () => {
    requestAnimationFrame(whileSeen);
    if (!document.hidden) frame();
  };
  const whileHidden = () => {
    if (!document.hidden) return;
    frame();
    if (isBusy) setTimeout(whileHidden, 100);
  };
  document.addEventListener("visibilitychange", () => setTimeout(whileHidden));
  whileSeen();
}

/** @returns {string} The share code after the #, or nothing. */
function codeInAddress() {
  const fragment = location.hash.slice(1).replace(/^scree%3A/i, "scree:").replace(/%[0-9a-f]{2}/gi, "");
  return /^scree:/i.test(fragment) ? fragment : "";
}

async function start() {
  if (lack()) return giveUp(lack());
  const hasThreads = self.crossOriginIsolated && navigator.hardwareConcurrency > 1;
  const query = new URLSearchParams(location.search);
  const isEmbedded = query.has("embed");
  const canvas = element("canvas");
  const light = matchMedia("(prefers-color-scheme: light)");
  /** @type {Map<string, string>} */
  const told = new Map();
  /** @type {(heading: string, cause: string) => void} */
  const show = (heading, cause) => game._scree_tell(game.stringToNewUTF8(heading), game.stringToNewUTF8(cause));
  /** @param {string} cause */
  const storageFailed = cause => {
    if (page.hasStarted && !told.has(cause)) show("Your work is not being kept", cause);
    told.set(cause, "Your work is not being kept");
  };
  /** @type {Page} */
  const page = {
    address: location.origin + location.pathname,
    gallery: query.has("gallery") ? location.origin : "",
    scene: query.get("gallery") || "",
    onlyShowsCard: query.has("card"),
    network: new Network(),
    isHandheld: matchMedia("(pointer: coarse)").matches,
    hasStarted: false,
    isLight: () => light.matches,
    pickFile: () => element("picker").click(),
    copy: text => Promise.resolve().then(() => navigator.clipboard.writeText(text)).catch(() => prompt("Copy this:", text)),
  };
  let complaint = "";
  const wasmBinary = await fetchProgram(hasThreads ? "scree-threads" : "scree");
  const game = await createScree({ canvas, page, wasmBinary, printErr: line => console.warn((complaint = line)) });
  if (!isEmbedded) await keepFolder(game.FS, storageFailed);
  listenForText(game, /** @type {HTMLInputElement} */ (element("keyboard")));

  const code = codeInAddress();
  game.callMain(["--desktop", ...(hasThreads ? [] : ["--main-thread"]), ...(isEmbedded ? ["--embed"] : []), ...(code ? [code] : [])]);
  if (!page.hasStarted) return giveUp(`Scree could not start. ${complaint}`);
  told.forEach(show);
  // After a reload, the player's own work matters more than the scene that it began from.
  if (page.scene && !isEmbedded) history.replaceState(null, "", "?gallery");
  listenForFiles(game, /** @type {HTMLInputElement} */ (element("picker")));
  listenForTilt(game);
  addEventListener("hashchange", () => game._scree_open_text(game.stringToNewUTF8(codeInAddress())));
  document.addEventListener("visibilitychange", () => document.hidden && game._scree_autosave_now());
  addEventListener("beforeunload", event => {
    if (!isEmbedded && (told.size > 0 || game._scree_would_lose_work())) event.preventDefault();
    game._scree_autosave_now();
  });
  canvas.addEventListener("contextmenu", event => event.preventDefault());
  canvas.addEventListener("pointerdown", () => window.focus());
  canvas.addEventListener("webglcontextlost", () =>
    giveUp("The browser has taken the graphics away. Reload the page to get back your last autosave."));
  element("cover").hidden = true;
  runFrames(game);
}

start().catch(error => {
  const isOld = error instanceof WebAssembly.CompileError || /CompileError/.test(String(error));
  giveUp(isOld ? "Scree needs a newer browser, whose WebAssembly has SIMD and exceptions." : `Scree could not be loaded: ${error}`);
});
