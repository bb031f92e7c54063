"""Where a call's files go."""

import os
import shutil
import tempfile
import weakref
from pathlib import Path

StrPath = str | os.PathLike[str]


class Folder:
    """The folder that the user named, or a temporary one that lasts as long as this object."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="coinsim-") if path is None else path).absolute()
        if path is None:
            weakref.finalize(self, _remove, self.path, os.getpid())


def _remove(path: Path, owner: int) -> None:
    if os.getpid() == owner:  # A forked child has a copy of the object, but not of the folder.
        shutil.rmtree(path, ignore_errors=True)
