"""The manual's examples run, its links lead somewhere, and it leaves nothing out."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from typer.main import get_command

from licet import indexer, retrieval
from licet.cli.app import app
from licet.indexer.reading.reference import reference_files, reference_text
from licet.indexer.topics.examples import catalogue_lessons
from tests.locations import fresh_url
from tests.samples import LICENSES, labelled_rows

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SERVER = "http://127.0.0.1:9200/licenses"


def commands(group=None, prefix="licet"):
    for name, command in (group or get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """The files that the examples speak of."""
    folder = tmp_path_factory.mktemp("files")
    texts = {path.stem: path for path in reference_files()}

    def known(key):
        return reference_text(texts[key])[1]

    def table(header, rows):
        return "\n".join([header, *(",".join(row) for row in rows)])

    adjectives = {
        "property": "free reasonable appropriate useful clear new complete prominent good large",
        "relational": "legal commercial electronic medical technical contractual intellectual",
    }
    seeds = table("text,label", [(w, kind) for kind, it in adjectives.items() for w in it.split()])
    dutch = "De kat slaapt op de bank.\nDe hond rent door het park.\nHet regent in de stad.\n"
    with_rider = known("mit") + "\n\nFirms with over fifty staff need a paid key.\n"
    contents = {
        "LICENSE": with_rider,
        "eula.txt": LICENSES["acme.txt"],
        "old.txt": LICENSES["open.txt"],
        "new.txt": LICENSES["open.txt"].replace("You may:", "You may not:"),
        "sentences.txt": "You may not sell it.\nFees are due monthly.\n",
        "labels.csv": table("text,label,doc", [row.values() for row in labelled_rows()]),
        "corrected.csv": table("text,label", [("You must pay the royalty.", "Payment")]),
        "seeds.csv": seeds,
        "classes.csv": seeds,
        "marked.csv": table(
            "text,keywords", [(it["text"], "pay; court; secrets") for it in labelled_rows()]
        ),
        "background.txt": known("gpl-3.0"),
        "novel.txt": known("gpl-3.0"),
        "les.txt": dutch,
        "zinnen.txt": dutch * 100,
        "node_modules/left-pad/LICENSE": known("mit"),
        "node_modules/tiny-grid/LICENSE": with_rider,
        "node_modules/tiny-grid/package.json": '{"name": "tiny-grid", "version": "2.1.0"}',
        **{f"licenses/{key}.txt": known(key) for key in ("apache-2.0", "mpl-2.0")},
    }
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def licet(run, run_installed):
    """Run each command first in a process of its own, where no test has imported for it."""
    tried = set()

    def licet(command, *arguments, **options):
        chosen = run if command in tried else run_installed
        tried.add(command)
        return chosen(command, *arguments, **options)

    return licet


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(page, licet, files, reference_index, tmp_path):
    folder = shutil.copytree(files, tmp_path / "work")
    text = page.read_text(encoding="utf-8")
    with ExitStack() as cleanup:
        if SERVER in text:
            text = text.replace(SERVER, cleanup.enter_context(fresh_url()))
        text = text.replace("licet index --reference", "licet index eula.txt")  # It takes a minute.
        for language, code in BLOCK.findall(text):
            if language == "python":
                subprocess.run([sys.executable, "-c", code], cwd=folder, check=True)
            elif language == "toml" and (name := re.match(r"# (\S+\.toml)", code)):
                (folder / name[1]).write_text(code, encoding="utf-8")
            elif language in ("sh", "console"):
                for line in re.findall(r"^(?:\$ )?licet (.*)", code.replace("\\\n", ""), re.M):
                    line, _, saved = line.partition(" > ")
                    arguments = shlex.split(line, comments=True)
                    done = licet(*arguments, cwd=folder, env={"XDG_DATA_HOME": str(tmp_path)})
                    if saved:
                        (folder / saved.split()[0]).write_text(done.stdout, encoding="utf-8")
                    allowed = (0, 1) if arguments[0] in ("check", "diff") else (0,)
                    assert done.returncode in allowed, f"{line}: {done.stderr}"


@pytest.mark.parametrize("command", ["review", "check", "query"])
def test_the_readme_shows_what_a_command_really_prints(
    command, run, files, reference_index, tmp_path
):
    readme = PAGES[0].read_text(encoding="utf-8")
    line, shown = re.search(rf"^\$ licet ({command} [^>\n]*)\n([^$]+?)\n…", readme, re.M).groups()
    folder = shutil.copytree(files, tmp_path / "work")
    (folder / "policy.toml").write_text(run("check", "--example-policy").stdout, encoding="utf-8")

    def lines(output):
        return {" ".join(re.sub(r"\d\.\d\d", "", it).split()) for it in output.splitlines()}

    printed = run(*shlex.split(line), cwd=folder, env={"COLUMNS": "120"}).stdout
    assert lines(shown) - lines(printed) == set()


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=[name for name, _ in commands()]
)
def test_every_command_and_option_is_documented(name, command):
    assert f"`{name}`" in (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert f"Example: `{name}" in command.help
    options = [each.opts[0] for each in command.params if each.opts[0].startswith("--")]
    assert [each for each in options if not re.search(rf"{each}(?![\w-])", MANUAL)] == []


def test_every_catalogue_topic_is_documented():
    assert [it.id for it in catalogue_lessons().topics if f"`{it.id}`" not in MANUAL] == []


def test_every_documented_call_exists():
    calls = re.findall(r"`(indexer|retrieval)\.(\w+)`", MANUAL)
    assert len(calls) > 20
    for package, name in calls:
        assert callable(getattr({"indexer": indexer, "retrieval": retrieval}[package], name))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]
