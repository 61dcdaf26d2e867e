import html
import json
import os
import re
import shutil
import subprocess

import pytest

from helpers import sample, save

CAPTION = '</span><img src=x onerror="window.ran=1"> {{ 7*7 }} & </script>'
NAME = "b & #1 '%20.jpg"
# What a client does, and then sees.
VISIT = """<script>onload = async () => {
  const all = selector => [...document.querySelectorAll(selector)], seen = {}, large = all("#lightbox img")[0];
  const width = () => new Promise(done => { large.onload = large.onerror = () => done(large.naturalWidth) });
  seen.thumbnails = all("main img").map(image => image.naturalWidth > 0);
  seen.captions = all("main .caption").map(one => one.textContent);
  seen.overflows = document.documentElement.scrollWidth > innerWidth;
  all("main .heart")[0].click();
  all("main a")[1].click();
  seen.large = [await width()];
  all("#lightbox .heart")[0].click();
  all("#lightbox")[0].dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
  seen.large.push(await width());
  all("#close")[0].click();
  all("#copy")[0].click();
  seen.list = all("textarea")[0].value;
  document.body.textContent = JSON.stringify({ ...seen, title: document.title, ran: window.ran });
}</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_a_client_hearts_photos_offline_and_the_list_finds_them(cli, scan, tmp_path):
    shoot, out = tmp_path / "shoot", tmp_path / "out"
    for number, name in enumerate(["a.jpg", NAME, "c.tif"]):
        save(shoot / name, sample(number).resize((600 + number, 400)), seconds=number)
    cli("mark", shoot / NAME, "--caption", CAPTION, "--stars", 5)
    cli("export", shoot, "--to", out, "--html", "--title", "<b>Ann</b>")
    moved = out.rename(tmp_path / "on a stick")
    page = (moved / "wholeframe.html").read_text("utf-8")
    assert "://" not in page and "★" not in page
    (moved / "visit.html").write_text(page + VISIT, "utf-8")
    options = [
        "--headless",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--no-first-run",
    ]
    options += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)  # it will not start as root without
    options += [f"--user-data-dir={tmp_path / 'profile'}", "--window-size=500,800", "--virtual-time-budget=5000"]
    shown = subprocess.run(
        ["chromium", *options, "--dump-dom", (moved / "visit.html").as_uri()], capture_output=True, text=True
    )
    seen = json.loads(html.unescape(re.search("<body>(.*)</body>", shown.stdout, re.S)[1]))
    assert seen == {
        "thumbnails": [True] * 3,
        "captions": ["", CAPTION, ""],
        "overflows": False,
        "large": [601, 602],
        "list": f"a.jpg\n{NAME}",
        "title": "<b>Ann</b>",
    }
    (tmp_path / "list").write_text(seen["list"])
    cli("mark", shoot, "--flag", "pick", "--from-list", tmp_path / "list")
    assert [name for name, photo in scan(shoot).items() if photo.flag] == ["a.jpg", NAME]
    assert len(scan(moved)) == 3
