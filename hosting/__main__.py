"""Build the static site: python -m hosting [FOLDER] [--address URL]

The site is index.html, the service worker (offline.js), the lessons as plain pages (learn/) and one
folder of assets. That folder holds the page's own files, and under engine/ the web worker, Pyodide
and the Python code.
"""

import gzip
import hashlib
import json
import re
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat import language, load_table
from baccarat.i18n import LANGUAGES
from baccarat.web.app import STATIC, create_api, page_messages
from baccarat.web.app_state import AppState
from baccarat.web.service.stateless import get_rules
from hosting.bundles import HERE, library_folders, write_bundles
from hosting.index_page import checksum, index_page
from hosting.lessons import draw_lessons, write_lessons
from hosting.licences import write_licences
from hosting.markup import style_sheet
from hosting.routes import route_table

# The limits on the download, in bytes after gzip: before Play works, and for the whole site.
MAX_BEFORE_PLAY, MAX_TOTAL = 6_500_000, 20_000_000
WORKER_SCRIPTS = (
    "worker",
    "start-python",
    "downloads",
    "python-service",
    "data-folder",
    "block-store",
    "worker-error",
)


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def write_assets(assets: Path, app_state: AppState, routes: list[dict]) -> set[str]:
    """Write the assets folder, and return the names of the files that Play does not wait for.

    The worker reads engine/plan.json first. It holds the API's routes, the bundle of each library
    that is downloaded only when needed (`later`), the modules of the "rest" bundle (`deferred`),
    and the size of each of the engine's files.
    """
    shutil.copytree(STATIC, assets, ignore=shutil.ignore_patterns("index.html", "*.d.ts", "*.css"))
    (assets / "site.css").write_text(style_sheet(), encoding="utf-8")
    (engine := assets / "engine").mkdir()
    for name in WORKER_SCRIPTS:
        shutil.copy(HERE / f"{name}.js", engine)
    later, deferred = write_bundles(engine, routes)
    sizes = {path.name: path.stat().st_size for path in sorted(engine.iterdir())}
    write_json(
        engine / "plan.json",
        {"routes": routes, "later": later, "deferred": deferred, "sizes": sizes},
    )
    # The rules are written to files, so that the lessons can be read before the engine starts.
    for code in LANGUAGES:
        with language(code):
            write_json(assets / f"rules.{code}.json", get_rules(app_state))
        write_json(assets / f"messages.{code}.json", page_messages(code))
    not_needed = write_licences(assets, library_folders().values())
    # A visitor fetches the words of one language, so only the largest is counted.
    for kind in ("rules", "messages"):
        by_size = sorted(assets.glob(f"{kind}.*.json"), key=lambda path: path.stat().st_size)
        not_needed |= {path.name for path in by_size[:-1]}
    return not_needed | {f"{bundle}.xz" for bundle in ("rest", *later.values())}


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def gzipped_size(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), 6))


def page_share(assets: Path, later: set[str]) -> float:
    """Return the part of the download before Play that is the page's files, not the engine's."""
    sizes = {path: gzipped_size(path) for path in files_in(assets) if path.name not in later}
    return sum(size for path, size in sizes.items() if path.parent.name != "engine") / sum(
        sizes.values()
    )


def build(site: Path, address: str) -> set[str]:
    """Write the site, and return the names of the files that Play does not wait for."""
    if site.exists() and any(site.iterdir()) and not (site / "offline.js").exists():
        sys.exit(f"{site} holds something other than the site, and is left as it is.")
    with TemporaryDirectory() as folder, closing(AppState(folder, load_table())) as app_state:
        routes = route_table(create_api(app_state))
        lessons = draw_lessons(routes)
        later = write_assets(draft := Path(folder, "assets"), app_state, routes)
        share = page_share(draft, later)
        shutil.rmtree(site, ignore_errors=True)
        site.mkdir(parents=True)
        # The folder is named by a hash of its contents, so that no cache can mix two versions.
        digest = hashlib.sha256(
            b"".join(map(Path.read_bytes, files_in(draft)))
            + index_page("", lessons, share).encode()
        )
        assets = f"assets-{digest.hexdigest()[:12]}"
        shutil.copytree(draft, site / assets)
    (site / "index.html").write_text(index_page(assets, lessons, share), encoding="utf-8")
    write_lessons(site, lessons, address)
    for name in ("manifest.json", "icon.png"):
        shutil.copy(HERE / name, site)
    checksums = {
        path.relative_to(site).as_posix(): checksum(path.read_bytes()) for path in files_in(site)
    }
    script = (HERE / "offline.js").read_text(encoding="utf-8")
    (site / "offline.js").write_text(
        f"const [VERSION, FILES] = {json.dumps([assets, checksums])};\n{script}", encoding="utf-8"
    )
    return later


def check_download_size(site: Path, later: set[str]) -> None:
    """Print the site's size, and exit if it is too large. Play does not wait for `later` files."""
    sizes = {path: gzipped_size(path) for path in files_in(site)}
    in_all = sum(sizes.values())
    first = sum(
        size
        for path, size in sizes.items()
        if path.name not in later and not path.is_relative_to(site / "learn")
    )
    print(
        f"{site}: {first / 1e6:.2f} MB before Play works and {in_all / 1e6:.1f} MB in all, gzipped"
    )
    if first > MAX_BEFORE_PLAY or in_all > MAX_TOTAL:
        sys.exit(f"That is over the limits of {MAX_BEFORE_PLAY / 1e6} MB and {MAX_TOTAL / 1e6} MB.")


def folder_address(text: str) -> str:
    """Check the site's public address, and return it with a slash at its end."""
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", text):
        raise ArgumentTypeError("give a whole address, such as https://example.org/baccarat/")
    return text.removesuffix("/") + "/"


if __name__ == "__main__":
    parser = ArgumentParser("python -m hosting", description="Build the site for a static host.")
    parser.add_argument("folder", nargs="?", default="site", type=Path, help="by default, site")
    parser.add_argument(
        "--address", type=folder_address, help="where it will be published, for search engines"
    )
    options = parser.parse_args()
    check_download_size(options.folder, later=build(options.folder, options.address or ""))
