"""Build the static site: python -m hosting [FOLDER]

The site is index.html, the service worker (offline.js) and one folder of assets. That folder holds
the page's own files, and under engine/ the web worker, Pyodide and the Python code.
"""

import gzip
import hashlib
import json
import shutil
import sys
from argparse import ArgumentParser
from base64 import b64encode
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from baccarat import language, load_table
from baccarat.i18n import LANGUAGES
from baccarat.web.app import STATIC, create_api, page_messages
from baccarat.web.app_state import AppState
from baccarat.web.content_policy import content_policy
from baccarat.web.service.stateless import get_rules
from hosting.bundles import HERE, library_folders, write_bundles
from hosting.licences import write_licences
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
# load-failure.js gets its own copy of these translations, as the page's may not have arrived.
LOAD_FAILURE_MESSAGES = (
    "A part of the program could not be fetched. Check the connection, and try again.",
    "Try again",
)


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def write_assets(assets: Path) -> set[str]:
    """Write the assets folder, and return the names of the files that Play does not wait for.

    The worker reads engine/plan.json first. It holds the API's routes, the bundle of each library
    that is downloaded only when needed (`later`), the modules of the "rest" bundle (`deferred`),
    and the size of each of the engine's files.
    """
    shutil.copytree(STATIC, assets, ignore=shutil.ignore_patterns("index.html", "*.d.ts"))
    (engine := assets / "engine").mkdir()
    for name in WORKER_SCRIPTS:
        shutil.copy(HERE / f"{name}.js", engine)
    with TemporaryDirectory() as data, closing(AppState(data, load_table())) as app_state:
        routes = route_table(create_api(app_state))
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


def checksum(content: bytes) -> str:
    """Return a SHA-256 hash in the form used by content security policies and `integrity`."""
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"


def load_failure_script() -> str:
    catalogues = {code: page_messages(code)["messages"] for code in LANGUAGES}
    words = {
        code: [text if code == "en" else catalogue[text] for text in LOAD_FAILURE_MESSAGES]
        for code, catalogue in catalogues.items()
    }
    return f"const WORDS = {json.dumps(words)};\n{(HERE / 'load-failure.js').read_text('utf-8')}"


def index_page(assets: str) -> str:
    """Adapt the server's index.html to the site, whose assets folder is named `assets`."""
    script = load_failure_script()
    policy = f"{content_policy()}; worker-src 'self'; manifest-src 'self'".replace(
        "script-src 'self'", f"script-src 'self' '{checksum(script.encode())}'"
    )
    added = f"""<meta http-equiv="Content-Security-Policy" content="{policy}" />
    <meta name="site-languages" content="{" ".join(LANGUAGES)}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon.png" />
    <script>{script}</script>
    <title>"""
    page = (STATIC / "index.html").read_text(encoding="utf-8")
    return page.replace('"/static/', f'"{assets}/').replace("<title>", added)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def build(site: Path) -> set[str]:
    """Write the site, and return the names of the files that Play does not wait for."""
    if site.exists() and any(site.iterdir()) and not (site / "offline.js").exists():
        sys.exit(f"{site} holds something other than the site, and is left as it is.")
    with TemporaryDirectory() as folder:
        later = write_assets(draft := Path(folder, "assets"))
        shutil.rmtree(site, ignore_errors=True)
        site.mkdir(parents=True)
        # The folder is named by a hash of its contents, so that no cache can mix two versions.
        digest = hashlib.sha256(
            b"".join(map(Path.read_bytes, files_in(draft))) + index_page("").encode()
        )
        assets = f"assets-{digest.hexdigest()[:12]}"
        shutil.copytree(draft, site / assets)
    (site / "index.html").write_text(index_page(assets), encoding="utf-8")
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
    sizes = {path: len(gzip.compress(path.read_bytes(), 6)) for path in files_in(site)}
    in_all = sum(sizes.values())
    first = sum(size for path, size in sizes.items() if path.name not in later)
    print(
        f"{site}: {first / 1e6:.2f} MB before Play works and {in_all / 1e6:.1f} MB in all, gzipped"
    )
    if first > MAX_BEFORE_PLAY or in_all > MAX_TOTAL:
        sys.exit(f"That is over the limits of {MAX_BEFORE_PLAY / 1e6} MB and {MAX_TOTAL / 1e6} MB.")


if __name__ == "__main__":
    parser = ArgumentParser("python -m hosting", description="Build the site for a static host.")
    parser.add_argument("folder", nargs="?", default="site", type=Path, help="by default, site")
    target = parser.parse_args().folder
    check_download_size(target, later=build(target))
