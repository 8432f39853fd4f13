"""An index in a folder: `manifest.json` names one of the folders in `generations/`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from licet.indexer.engines import failures
from licet.indexer.engines.embedded import files
from licet.indexer.engines.embedded.generation import FolderGeneration
from licet.indexer.engines.interface import TermVector
from licet.indexer.engines.manifest import GENERATION_PATTERN, Manifest, is_manifest
from licet.indexer.engines.publishing import Draft, PublishingEngine, Workspace
from licet.indexer.errors import LicetError
from licet.indexer.locations import is_reference

_LOCK = "licet.lock"
_NEXT_MANIFEST = "licet-manifest.next"


class FolderEngine(PublishingEngine):
    """The `Engine` of a folder, and the `Workspace` of its writer."""

    name = "Whoosh"

    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().absolute()
        self._manifest = self._folder / "manifest.json"
        self._generations = self._folder / "generations"
        self.location = str(folder)

    def _read_manifest(self) -> bytes | None:
        try:
            content = self._manifest.read_bytes()
            # Other programs write files of this name too.
            return content if is_manifest(content) or self.generations() else None
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return None
        except OSError as error:
            raise failures.inaccessible(self.location, error) from error

    def _is_foreign(self) -> bool:
        try:
            if not self._folder.exists() or self.exists() or self.generations():
                return False
            if self._folder.is_file() or self._generations.is_file():
                return True
            # A first write that failed leaves no more than these.
            traces = {self._generations, self._generations / _LOCK}
            return any(path not in traces for path in self._folder.rglob("*"))
        except OSError as error:
            raise failures.inaccessible(self.location, error) from error

    def _open(self, manifest: Manifest) -> FolderGeneration:
        names = manifest.files
        if files.RECORDS not in names or not all(map(files.OWN_FILE.fullmatch, names)):
            raise failures.damaged(self.location, "its manifest names the wrong files")
        return FolderGeneration(self, manifest, self._generations / manifest.generation)

    @contextmanager
    def _lock(self) -> Iterator[Workspace]:
        import filelock  # Readers have no time to import it, nor Whoosh's writing below.

        if is_reference(self._folder):
            raise LicetError(
                f"The reference index at {self.location} is a cache, and read-only.",
                "Build one of your own with `licet index --reference`, and change that.",
            )
        # The system releases this lock when its holder dies. The file stays: were it deleted,
        # two writers could each lock a different file of that name.
        lock = filelock.FileLock(self._generations / _LOCK, blocking=False, thread_local=False)
        with files.writing(self.location):
            self._generations.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except filelock.Timeout as error:
                raise failures.busy(self.location) from error
        try:
            with files.writing(self.location):
                (self._generations / _NEXT_MANIFEST).unlink(missing_ok=True)
            yield self
        finally:
            lock.release()

    def start(
        self,
        generation: str,
        attachments: Mapping[str, bytes],
        topics: Sequence[TermVector],
        like: Manifest | None,
    ) -> Draft:
        from licet.indexer.engines.embedded.draft import start_draft

        with files.writing(self.location):
            return start_draft(self._generations / generation, self.location, attachments, topics)

    def clone(self, generation: str, source: Manifest) -> Draft:
        from licet.indexer.engines.embedded.draft import copy_draft

        with closing(self._open(source)) as current:
            current.verify(source.files)  # The copy gets new seals, which would hide any damage.
            current.open_searchers()  # It also takes over their lists of segments.
        folder, origin = self._generations / generation, self._generations / source.generation
        with files.writing(self.location):
            return copy_draft(folder, self.location, origin, source.files)

    def switch(self, manifest: bytes) -> None:
        pending = self._generations / _NEXT_MANIFEST
        with files.writing(self.location):
            try:
                pending.write_bytes(manifest)
                files.sync(pending)
                pending.replace(self._manifest)
            finally:
                pending.unlink(missing_ok=True)
            files.sync(self._folder)

    def generations(self) -> list[str]:
        return [
            path.name
            for path in self._generations.glob("licet-*")
            if re.fullmatch(GENERATION_PATTERN, path.name) and not path.is_symlink()
        ]

    def delete(self, generation: str) -> bool:
        folder = self._generations / generation
        try:
            for path in folder.iterdir():
                if files.OWN_FILE.fullmatch(path.name):
                    path.unlink()
        except OSError:  # On Windows, a reader has it open.
            return False
        with suppress(OSError):  # It stays if someone put a file in it.
            folder.rmdir()
        return True
