// Passes on what SDL does not: files, the clipboard, a keyboard on the screen, and the tilt of a phone.
/* exported listenForFiles, listenForText, listenForTilt */
"use strict";

/**
 * @param {Game} game
 * @param {HTMLInputElement} picker
 */
function listenForFiles(game, picker) {
  /** @param {File} file */
  const open = async file => {
    try {
      if (file.size > 512 * 1024 * 1024) throw new Error("the limit for a file is 512 MiB");
      game.FS.mkdirTree("/opened");
      game.FS.writeFile("/opened/" + file.name, new Uint8Array(await file.arrayBuffer()));
      game._scree_open_file(game.stringToNewUTF8("/opened/" + file.name));
    } catch (error) {
      game._scree_tell(game.stringToNewUTF8("Cannot open that file"), game.stringToNewUTF8(`${file.name}: ${error}`));
    }
  };
  picker.onchange = () => {
    if (picker.files && picker.files.length > 0) open(picker.files[0]);
    picker.value = "";
  };
  addEventListener("dragover", event => event.preventDefault());
  addEventListener("drop", event => {
    event.preventDefault();
    if (!event.dataTransfer) return;
    if (event.dataTransfer.files.length > 0) return void open(event.dataTransfer.files[0]);
    game._scree_open_text(game.stringToNewUTF8(event.dataTransfer.getData("text")));
  });
}

/**
 * Call this before the game starts, since it must hear keys before SDL does.
 * @param {Game} game
 * @param {HTMLInputElement} keyboard
 */
function listenForText(game, keyboard) {
  // SDL would swallow these keys, and only a real paste may read the clipboard.
  addEventListener("keydown", event => {
    const isPaste = (event.ctrlKey || event.metaKey) && event.code === "KeyV";
    if (isPaste || (event.target === keyboard && event.key !== "Escape")) event.stopImmediatePropagation();
    if (event.target === keyboard && event.key === "Enter") game._scree_type(game.stringToNewUTF8("\r"));
  }, true);
  addEventListener("keypress", event => event.target === keyboard && event.stopImmediatePropagation(), true);
  document.addEventListener("paste", event => {
    event.preventDefault();
    if (event.clipboardData) game._scree_paste(game.stringToNewUTF8(event.clipboardData.getData("text")));
  });

  // A phone's keyboard rewrites whole words, so the field is compared with what it held. Its spaces give
  // Backspace something to take.
  const spaces = " ".repeat(200);
  let before = [...spaces];
  keyboard.oninput = () => {
    const now = [...keyboard.value];
    let same = 0;
    while (same < before.length && before[same] === now[same]) ++same;
    for (const character of [..."\b".repeat(before.length - same), ...now.slice(same)]) {
      game._scree_type(game.stringToNewUTF8(character));
    }
    before = now;
  };
  const followField = () => {
    if (!game.page.hasStarted || !game._scree_is_typing()) return keyboard.blur();
    if (document.activeElement === keyboard) return;
    keyboard.value = spaces;
    before = [...spaces];
    keyboard.focus();
  };
  addEventListener("touchend", () => {
    followField();
    setTimeout(followField, 200);
  }, true);
}

/** @param {Game} game */
function listenForTilt(game) {
  const notch = Math.PI / 12;
  let angle = 0;
  addEventListener("deviceorientation", ({ beta, gamma }) => {
    if (beta === null || gamma === null) return;
    const [pitch, roll] = [beta * Math.PI / 180, gamma * Math.PI / 180];
    const [right, down] = [Math.cos(pitch) * Math.sin(roll), Math.sin(pitch)];
    // A phone that lies nearly flat has no tilt to speak of.
    if (Math.hypot(right, down) < 0.4) return;
    const now = Math.atan2(right, down) + (screen.orientation ? screen.orientation.angle : 0) * Math.PI / 180;
    if (Math.cos(now - angle) > Math.cos(0.8 * notch)) return;
    angle = Math.round(now / notch) * notch;
    game._scree_tilt(angle);
  });
  // Safari asks the player first, and only in answer to a touch.
  const sensor = /** @type {{requestPermission?: () => Promise<string>}} */ (window.DeviceOrientationEvent || {});
  addEventListener("touchend", () => sensor.requestPermission && sensor.requestPermission().catch(() => {}), { once: true });
}
