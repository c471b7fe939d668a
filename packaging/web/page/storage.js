// Keeps the game's folder in IndexedDB, a file at a time, so that two tabs do not undo each other's work.
/* exported keepFolder */
"use strict";

const userFolder = "/home/web_user/.local/share/scree";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/**
 * Copies the stored files in. A running game holds a lock on its autosave, which is then not for others to restore.
 * @param {Files} files
 * @returns {Promise<IDBDatabase>}
 */
async function restoreFolder(files) {
  const opening = indexedDB.open("scree", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
  const database = await answerOf(opening);
  const held = navigator.locks ? (await navigator.locks.query()).held || [] : [];
  for (const { path, bytes, time } of await answerOf(database.transaction("files").objectStore("files").getAll())) {
    if (held.some(lock => lock.name === path)) continue;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes);
    files.utime(path, time, time);
  }
  return database;
}

/**
 * The game ends every write with a rename, so that is when a file is stored, or handed to the player.
 * @param {Files} files
 * @param {(cause: string) => void} fail
 */
async function keepFolder(files, fail) {
  const database = await restoreFolder(files).catch(() =>
    fail("This browser does not let the page store anything. Use Save to download your work."));
  /** @param {(store: IDBObjectStore) => void} change */
  const store = change => {
    if (!database) return;
    const refuse = () => fail("The browser's storage is full or refused. Use Save to download your work.");
    try {
      const transaction = database.transaction("files", "readwrite");
      transaction.onabort = refuse;
      change(transaction.objectStore("files"));
      // Otherwise it would wait for the page, which may be closing.
      transaction.commit();
    } catch (error) {
      refuse();
    }
  };
  const { rename, unlink } = files;
  files.rename = (from, path) => {
    rename(from, path);
    if (!path.startsWith(userFolder + "/") || path.includes("/thumbnails/")) return;
    const bytes = files.readFile(path);
    const isForThePlayer = path.startsWith(userFolder + "/saves/");
    if (isForThePlayer) download(path.slice(path.lastIndexOf("/") + 1), bytes);
    if (isForThePlayer && /\.(gif|png)$/i.test(path)) return unlink(path);
    if (path.includes("/autosave/") && navigator.locks) {
      // A browser may keep a page that has been left, and its locks with it.
      const untilLeft = () => new Promise(resolve => addEventListener("pagehide", resolve, { once: true }));
      navigator.locks.request(path, { ifAvailable: true }, lock => lock && untilLeft());
    }
    store(stored => stored.put({ path, bytes, time: Date.now() }));
  };
  files.unlink = path => {
    unlink(path);
    store(stored => stored.delete(path));
  };
}
