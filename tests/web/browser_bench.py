"""Times a tick of each 640x360 example in Chromium and natively, on one thread."""

import json
import unittest

from browser import ROOT, BrowserTest, desktop


class Benchmark(BrowserTest):
    def test_report(self) -> None:
        scenes = [scene for scene in sorted((ROOT / "scenes").glob("*.json")) if '"width": 640' in scene.read_text()]
        # Each scene keeps its best of three runs. The first also gives the browser time to optimise.
        runs = scenes * 3
        in_page = self.run_in_page([(scene, 200) for scene in runs])
        native = [json.loads(desktop("run", scene, "--stats", "--ticks", 200, "--threads", 1)) for scene in runs]
        self.assertEqual([line["hash"] for line in in_page], [line["hash"] for line in native])
        for index, scene in enumerate(scenes):
            here, there = (min(line["step_ms"] for line in lines[index::len(scenes)]) for lines in (native, in_page))
            print(f"{scene.stem:16} {here:6.2f} ms {there:6.2f} ms {there / here:5.2f}x")


if __name__ == "__main__":
    unittest.main()
