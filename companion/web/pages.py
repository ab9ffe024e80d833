"""The files under static/, as the dashboard's page and as a page that needs nothing else.

Modules import each other by bare names, such as "ufs/board/board.js". An import map says where
each one is: on the server, or inside the page itself.
"""

import base64
import hashlib
import json
from pathlib import Path

import jinja2

STATIC = Path(__file__).with_name("static")
VENDORED = {"preact": "vendor/preact/preact.js", "preact/hooks": "vendor/preact/hooks.js"}
IMPORT_MAP = json.dumps(
    {"imports": {name: f"/static/{path}" for name, path in (VENDORED | {"ufs/": ""}).items()}}
)
# What a content policy needs in order to allow that one inline script.
IMPORT_MAP_SOURCE = (
    f"'sha256-{base64.b64encode(hashlib.sha256(IMPORT_MAP.encode()).digest()).decode()}'"
)


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _paths(pattern: str) -> list[str]:
    """The shared parts come first, so that a page's own styles can override them."""
    paths = sorted(file.relative_to(STATIC).as_posix() for file in STATIC.glob(pattern))
    return sorted(paths, key=lambda path: not path.startswith("parts/"))


def filled(template: str, **values: object) -> str:
    source = (STATIC / template).read_text("utf-8")
    return jinja2.Environment(autoescape=True).from_string(source).render(values)


def dashboard() -> str:
    return filled("index.html", sheets=_paths("*/*.css"), import_map=IMPORT_MAP)


def self_contained(template: str, **values: object) -> str:
    """The template gets `imports` and `style`, which hold every module, style sheet and font."""
    modules = VENDORED | {f"ufs/{path}": path for path in _paths("*/*.js")}
    imports = {
        name: data_url("text/javascript", (STATIC / path).read_bytes())
        for name, path in modules.items()
    }
    style = "\n".join((STATIC / path).read_text("utf-8") for path in _paths("*/*.css"))
    for font in _paths("vendor/fonts/*.woff2"):
        style = style.replace(f"../{font}", data_url("font/woff2", (STATIC / font).read_bytes()))
    return filled(template, imports={"imports": imports}, style=style, **values)
