"""The manual's committed SVG images match the library's current output."""

import runpy

from support import ROOT


def test_committed_images_are_up_to_date():
    render_images = runpy.run_path(str(ROOT / "docs/pictures.py"))["render_images"]
    expected_images = render_images()
    stale_names = [
        name
        for name, expected in expected_images.items()
        if (ROOT / f"docs/images/{name}.svg").read_text("utf-8") != expected
    ]
    assert expected_images
    assert not stale_names, "Run `python docs/pictures.py`, and review the new images."
