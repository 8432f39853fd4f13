import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("indexer", "retrieval", "cli")


def test_the_wheel_holds_every_file_under_one_name(tmp_path):
    skipped = shutil.ignore_patterns("__pycache__")
    for package in PACKAGES:
        shutil.copytree(ROOT / package, tmp_path / package, ignore=skipped)
    wanted = {
        f"licet/{path.relative_to(tmp_path).as_posix()}"
        for path in tmp_path.rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, tmp_path)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
        licenses = {Path(name).name for name in wheel.namelist() if ".dist-info/licenses/" in name}
        assert licenses == {"LICENSE", "NOTICE"}
        assert wheel.getinfo("licet/indexer/tagging/weights.npz").file_size <= 3_000_000


def test_the_notice_credits_every_file_of_weights():
    notice = (ROOT / "NOTICE").read_text(encoding="utf-8")
    named = {ROOT / path for path in re.findall(r"(?:indexer|retrieval|training)/[\w/.]+", notice)}
    assert [path for path in named if not path.exists()] == []
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*")]
    assert {path for path in files if path.suffix in (".npz", ".onnx")} <= named
