"""Times a tick of each 640x360 example in Chromium and natively, on one thread."""

import json
import unittest

from browser import ROOT, BrowserTest, desktop


class Benchmark(BrowserTest):
    def test_report(self) -> None:
        scenes = [scene for scene in sorted((ROOT / "scenes").glob("*.json")) if '"width": 640' in scene.read_text()]
        # The first run gives the browser time to optimise.
        lines = self.run_in_page([(scene, 200) for scene in scenes[:4] + scenes])[4:]
        for scene, line in zip(scenes, lines):
            native = json.loads(desktop("run", scene, "--stats", "--ticks", 200, "--threads", 1))
            self.assertEqual(line["hash"], native["hash"])
            print(f"{scene.stem:16} {native['step_ms']:6.2f} ms {line['step_ms']:6.2f} ms",
                  f"{line['step_ms'] / native['step_ms']:5.2f}x")


if __name__ == "__main__":
    unittest.main()
