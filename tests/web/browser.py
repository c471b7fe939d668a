"""Drives Chromium on the browser build, which it serves on this machine alone."""

import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build/web/site"
BUILD = Path(os.environ["SCREE_BUILD"])
sys.path += [str(ROOT / "packaging/web"), str(ROOT / "tests/gallery")]
from serve import IsolatingHandler  # noqa: E402

Point = tuple[int, int]


def desktop(*words: object) -> str:
    return subprocess.run([BUILD / "scree", *map(str, words)], check=True,
                          capture_output=True, text=True).stdout.strip()


class BrowserTest(unittest.TestCase):
    """Each test has a server, a folder for downloads and a browser of its own."""

    is_isolated = False

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.requests: list[str] = []
        requests = self.requests

        def note(handler: SimpleHTTPRequestHandler, *_: object) -> None:
            requests.append(handler.path)

        base = IsolatingHandler if self.is_isolated else SimpleHTTPRequestHandler
        handler = type("Handler", (base,), {"log_message": note})
        server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=SITE))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.address = f"http://127.0.0.1:{server.server_port}/"

        options: Any = Options()
        for flag in ("headless", "disable-quic", "no-first-run", "disable-background-networking", "disable-sync",
                     "disable-component-update", "enable-unsafe-swiftshader", f"user-data-dir={self.folder}/profile"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.browser: Any = WebDriver(service=Service(str(shutil.which("chromedriver"))), options=options)
        self.addCleanup(self.browser.quit)
        self.browser.set_script_timeout(300)
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.be_device(800, 500)

    def send(self, command: str, **arguments: object) -> Any:
        return self.browser.execute_cdp_cmd(command, arguments)

    def js(self, expression: str) -> Any:
        return self.browser.execute_script("return " + expression)

    def be_device(self, width: int, height: int, ratio: int = 1, is_handheld: bool = False) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio,
                  mobile=is_handheld)
        self.send("Emulation.setTouchEmulationEnabled", enabled=is_handheld, maxTouchPoints=5)

    def wait(self, is_so: Callable[[], object]) -> None:
        deadline = time.monotonic() + 40
        while not is_so():
            self.assertLess(time.monotonic(), deadline, f"the title is {self.browser.title}")
            time.sleep(0.05)

    def frames(self, count: int = 6) -> None:
        self.browser.execute_async_script(
            "let [left, done] = arguments; (function next() { left-- ? requestAnimationFrame(next) : done(); })()", count)

    def visit(self, rest: str = "") -> None:
        self.browser.get("about:blank")
        self.browser.get(rest if "://" in rest else self.address + rest)
        self.wait(lambda: self.js("document.getElementById('cover').hidden || document.getElementById('message').textContent"))
        self.frames()

    def key(self, name: str, code: int, ctrl: bool = False) -> None:
        def send(kind: str, key: str, number: int, is_held: bool) -> None:
            place = "Key" + key.upper() if len(key) == 1 else "ControlLeft" if key == "Control" else key
            self.send("Input.dispatchKeyEvent", type=kind, key=key, code=place, windowsVirtualKeyCode=number,
                      modifiers=2 * is_held)

        if ctrl:
            send("rawKeyDown", "Control", 17, True)
        send("rawKeyDown", name, code, ctrl)
        send("keyUp", name, code, ctrl)
        if ctrl:
            send("keyUp", "Control", 17, False)
        self.frames(10)

    def drag(self, start: Point, end: Point) -> None:
        for kind, (x, y), buttons in (("mouseMoved", start, 0), ("mousePressed", start, 1), ("mouseMoved", end, 1),
                                      ("mouseReleased", end, 0)):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=buttons, clickCount=1)
            self.frames(2)

    def touch(self, *steps: list[Point]) -> None:
        """Each step lists where the fingers are."""
        lifted: list[Point] = []
        for index, fingers in enumerate((*steps, lifted)):
            self.send("Input.dispatchTouchEvent", type="touchStart" if index == 0 else "touchMove" if fingers else "touchEnd",
                      touchPoints=[{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)])
            self.frames(2)
        self.frames()

    def saved(self) -> Any:
        """Saves, and returns the stats that the desktop game gives for the download."""
        self.key("s", 83, ctrl=True)
        self.key("Enter", 13)
        self.wait(lambda: list(self.folder.glob("*.scree")))
        file = next(self.folder.glob("*.scree"))
        stats = json.loads(desktop("run", file, "--stats"))
        file.unlink()
        return stats

    def run_in_page(self, scenes: list[tuple[Path, int]], threads: int = 1) -> list[Any]:
        """Gives each scene to `scree run` in WebAssembly, and returns the stats."""
        self.browser.get(self.address + "page.css")
        return list(self.browser.execute_async_script("""
            const [name, scenes, threads, done] = arguments;
            const script = document.createElement("script");
            script.src = name + ".js";
            script.onload = async () => {
              const lines = [];
              const game = await createScree({ print: line => lines.push(JSON.parse(line)) });
              for (const [file, text, ticks] of scenes) {
                game.FS.writeFile(file, text);
                game.callMain(["run", file, "--stats", "--ticks", String(ticks), "--threads", String(threads)]);
              }
              done(lines);
            };
            document.head.append(script);""", "scree-threads" if self.is_isolated else "scree",
                                                      [(scene.name, scene.read_text(), ticks) for scene, ticks in scenes], threads))
