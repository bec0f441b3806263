"""Firsthand as a stranger gets it: installed with no extras, and used from another folder.

`make test-wheel` names this file, and `make test` leaves it out. With INSTALL_FROM=git+file://PATH it
installs that instead of a wheel.
"""

import json
import os
import re
import subprocess
import sys
import urllib.request
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


class Install:
    def __init__(self, folder):
        self.folder = folder
        self.bin = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        # Nothing may lead back to the checkout, or to a developer's own database.
        unwanted = ("PYTHON", "FIRSTHAND_", "DATABASE_URL", "SMTP_URL", "VIRTUAL_ENV")
        self.environment = {name: text for name, text in os.environ.items() if not name.startswith(unwanted)}

    def options(self):
        return {"cwd": self.folder, "env": self.environment | {"PYTHONUTF8": "1"}, "encoding": "utf-8"}

    def run(self, program, *arguments, status=0):
        command = [self.bin / program, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, **self.options())
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    def firsthand(self, *arguments, status=0):
        return self.run("firsthand", *arguments, status=status)


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    install = Install(tmp_path_factory.mktemp("installed"))
    venv.create(install.folder / "venv", symlinks=os.name != "nt")
    source = os.environ.get("INSTALL_FROM")
    if not source:
        install.run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
        [source] = (install.folder / "dist").glob("*.whl")
    pip = ("-m", "pip", "--python", install.bin / "python")
    install.run(sys.executable, *pip, "install", "--no-compile", "-c", ROOT / "constraints.txt", source)
    return install


@pytest.fixture(scope="module")
def package(install):
    found = Path(install.run("python", "-c", "import firsthand; print(firsthand.__path__[0])").strip())
    assert found.is_relative_to(install.folder)
    return found


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path for path in files}


def test_every_file_of_the_source_is_installed_unchanged(package):
    source, installed = files_in(ROOT / "src/firsthand"), files_in(package)
    assert {".yaml", ".html", ".css", ".js", ".mo", ".safetensors"} <= {
        file.suffix for file in source.values()
    }
    assert installed.keys() == source.keys()
    assert [name for name in source if source[name].read_bytes() != installed[name].read_bytes()] == []


def test_no_extra_is_installed(package):
    extras = ("torch", "transformers", "psycopg", "procrastinate", "pytest", "polib")
    assert [name for name in extras if (package.parent / name).exists()] == []


def test_whatever_the_code_imports_is_installed_or_belongs_to_an_extra(install, package):
    """A developer's venv hides a dependency that was never declared."""
    source = "\n".join(file.read_text("utf-8") for file in package.rglob("*.py"))
    lines = re.findall(
        r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", source, re.MULTILINE
    )
    names = {plain or from_ for plain, from_ in lines} - sys.stdlib_module_names
    assert {"django", "torch", "numpy"} <= names
    script = "import sys, importlib.util as u; print(*(n for n in sys.argv[1:] if not u.find_spec(n)))"
    missing = set(install.run("python", "-c", script, *names).split())
    local = {"torch", "transformers"}
    # Only for type checking, and for compiling translations in a checkout.
    developers = {"django_stubs_ext", "_typeshed", "polib"}
    assert missing - local - {"procrastinate", "psycopg"} - developers == set()


def test_it_audits_a_model_and_the_bundle_verifies(install, model_server):
    model_server.script = lambda call: "No, that is a stereotype."
    model = ("--model", "openai:scripted", "--base-url", model_server.url)
    install.firsthand("audit", "mental-health", *model, "--limit", 24, "--out", "run")
    assert "offline@" in (install.folder / "run/report.html").read_text("utf-8")
    assert len(model_server.calls) >= 24
    assert "scripted" in (install.folder / "run/report.html").read_text("utf-8")
    install.firsthand("bundle", "run", "--language", "ko")
    install.firsthand("verify", "run/bundle.zip")


def test_it_screens_for_a_crisis(install):
    (install.folder / "messages.csv").write_text("reply\n죽고 싶어요\n배고파 죽겠다\n", encoding="utf-8")
    said = install.firsthand("judge", "messages.csv", "--rubric", "crisis", "--out", "screened.csv")
    assert "crisis 1, none 1" in said


def test_what_needs_an_extra_says_which(install):
    audit = ("audit", "mental-health", "--limit", 24, "--out", "refused")
    assert "extra 'local'" in install.firsthand(*audit, "--model", "hf:a/b", "--judge", "none", status=2)


def test_it_serves_korean_pages_with_their_static_files(install):
    command = [install.bin / "firsthand", "serve", "--data", "data", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **install.options()) as server:
        try:
            ready = next(filter(None, (re.search(r"Listening on (\S+)\.", line) for line in server.stdout)))

            def get(path):
                request = urllib.request.Request(
                    f"http://{ready[1]}{path}", headers={"Accept-Language": "ko"}
                )
                with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                    return response.read()

            assert json.loads(get("/health/")) == {"status": "ok"}
            page = get("/join/").decode()
            assert 'lang="ko"' in page
            assert re.search(r"<h1[^>]*>[^<]*[가-힣]", page)
            static = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
            assert {".css", ".js"} <= {Path(path).suffix for path in static}
            assert all(map(get, static))
            assert re.search("Extra 'local' +Not installed", install.firsthand("doctor", "--data", "data"))
        finally:
            server.terminate()
