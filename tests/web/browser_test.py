"""Plays the browser build in Chromium, with and without the headers that allow threads."""

import gzip
import json
import unittest

from browser import ROOT, SITE, BrowserTest, desktop
from servers import Gallery

SCENE = {"title": "Linked", "width": 160, "height": 100,
         "commands": [{"shape": "box", "from": [0, 90], "to": [159, 99], "material": "brick"}]}


class WithoutHeaders(BrowserTest):
    def link(self) -> str:
        (self.folder / "scene.json").write_text(json.dumps(SCENE))
        return "#" + desktop("share", self.folder / "scene.json")

    def message(self) -> str:
        return str(self.js("document.getElementById('message').textContent"))

    def test_a_link_opens_and_is_painted_undone_and_downloaded(self) -> None:
        self.visit(self.link())
        self.assertEqual(self.browser.title, "Linked - Scree")
        self.assertEqual("/scree-threads.wasm" in self.requests, self.is_isolated)
        self.assertFalse([path for path in self.requests if "scree:" in path])
        self.drag((200, 200), (400, 200))
        self.assertEqual(self.browser.title, "*Linked - Scree")
        self.key("z", 90, ctrl=True)
        self.assertTrue(self.browser.title.startswith("Linked"))
        self.drag((200, 200), (400, 200))
        counts = self.saved()["counts"]
        self.assertEqual(counts["brick"], 1600)
        self.assertGreater(counts["sand"], 100)
        hosts = self.js("performance.getEntriesByType('resource').map(entry => new URL(entry.name).origin + '/')")
        self.assertEqual(set(hosts), {self.address})

    def test_work_is_there_after_a_reload(self) -> None:
        self.visit(self.link())
        self.drag((200, 200), (400, 200))
        self.visit()
        self.key("Enter", 13)
        self.wait(lambda: self.browser.title.startswith("*Linked"))
        self.assertGreater(self.saved()["counts"]["sand"], 100)

    def test_a_gif_is_recorded_and_downloaded(self) -> None:
        self.visit(self.link())
        self.drag((200, 200), (400, 200))
        self.key("F8", 119)
        self.key("Enter", 13)
        self.key("Enter", 13)
        self.wait(lambda: list(self.folder.glob("*.gif")))
        self.assertTrue(next(self.folder.glob("*.gif")).read_bytes().startswith(b"GIF89a"))

    def test_one_finger_paints_and_two_do_not(self) -> None:
        self.be_device(390, 844, 2, is_handheld=True)
        self.visit(self.link())
        self.assertEqual(self.js("[canvas.width, canvas.height]"), [780, 1688])
        self.touch([(150, 380), (240, 380)], [(100, 380), (290, 380)], [(150, 380), (240, 380)])
        self.assertEqual(self.browser.title, "Linked - Scree")
        self.touch([(100, 340)], [(200, 340)], [(300, 340)])
        self.assertGreater(self.saved()["counts"]["sand"], 100)

    def test_a_damaged_link_is_refused_with_its_cause(self) -> None:
        self.visit(self.link()[:-20])
        self.assertFalse(self.browser.title.startswith("Linked"))
        self.assertIn("cut off", " ".join(line["message"] for line in self.browser.get_log("browser")))

    def test_a_file_comes_through_the_picker(self) -> None:
        self.link()
        self.visit()
        self.browser.find_element("id", "picker").send_keys(str(self.folder / "scene.json"))
        self.wait(lambda: self.browser.title == "scene.json - Scree")

    def test_the_lack_of_webgl_is_explained(self) -> None:
        self.send("Page.addScriptToEvaluateOnNewDocument", source="HTMLCanvasElement.prototype.getContext = () => null")
        self.visit()
        self.assertIn("needs WebGL", self.message())

    def test_the_game_plays_without_storage(self) -> None:
        self.send("Page.addScriptToEvaluateOnNewDocument", source="indexedDB.open = () => { throw new Error('no'); }")
        self.visit(self.link())
        self.key("Enter", 13)
        self.assertEqual(self.saved()["counts"], {"brick": 1600})

    def test_the_pinned_hashes_hold(self) -> None:
        pins = [line.split() for line in (ROOT / "tests/pinned/hashes.txt").read_text().splitlines()]
        self.assertGreater(len(pins), 20)
        stats = self.run_in_page([(ROOT / scene, int(ticks)) for scene, ticks, _ in pins], 2 if self.is_isolated else 1)
        self.assertEqual({pin[0]: line["hash"] for pin, line in zip(pins, stats)}, {pin[0]: pin[2] for pin in pins})

    def test_the_download_is_under_5_mb(self) -> None:
        other = ("scree.js", "scree.wasm") if self.is_isolated else ("scree-threads.js", "scree-threads.wasm")
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in SITE.iterdir() if file.name not in other)
        self.assertLess(size, 5_000_000)


class WithHeaders(WithoutHeaders):
    is_isolated = True


class GalleryPages(BrowserTest):
    def test_the_board_fits_a_phone_and_leads_to_the_game(self) -> None:
        gallery = self.enterContext(Gallery(self.folder, ["--data", str(self.folder)], "--no-examples", "--web", SITE))
        for title in ("Dune", "W" * 100):
            gallery.publish(title)
        self.be_device(390, 844, is_handheld=True)
        self.browser.get(f"http://127.0.0.1:{gallery.port}/")
        self.assertEqual(self.js("document.documentElement.scrollWidth"), 390)
        self.browser.find_element("name", "q").send_keys("dune\n")
        self.wait(lambda: self.js("document.querySelectorAll('.card').length") == 1)
        self.browser.get(self.js("document.querySelector('.card').href"))
        self.assertEqual(self.js("document.querySelector('article img').naturalWidth > 0"), True)
        self.browser.get(self.js("document.querySelector('.actions a').href"))
        self.wait(lambda: self.browser.title == "Dune - Scree")

    def test_a_page_on_another_host_can_use_the_routes(self) -> None:
        gallery = self.enterContext(Gallery(self.folder, ["--data", str(self.folder)], "--no-examples"))
        gallery.publish("Dune")
        self.browser.get(self.address + "page.css")
        self.assertEqual(self.js(f"""fetch('http://127.0.0.1:{gallery.port}/api/scenes/1/vote',
            {{method: 'PUT', headers: {{Authorization: 'Bearer ' + 'k'.repeat(32)}}}}).then(reply => reply.status)"""), 200)


if __name__ == "__main__":
    unittest.main()
