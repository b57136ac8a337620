"""A copy of one language's program, which is the only place where mutants are written."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .languages import Language
from .mutate import Mutant


class Workspace:
    def __init__(self, language: Language, root: Path, folder: Path) -> None:
        """Copies the sources afresh. What earlier builds left in the folder is kept, for speed."""
        self.folder = folder
        self._language = language
        self._mutated: set[str] = set()
        folder.mkdir(parents=True, exist_ok=True)
        for path in language.copied:
            if (root / path).is_dir():
                shutil.rmtree(folder / path, ignore_errors=True)
                shutil.copytree(root / path, folder / path, copy_function=shutil.copyfile)
            else:
                shutil.copyfile(root / path, folder / path)
        for path, replacement in language.replaced.items():
            shutil.copyfile(root / replacement, folder / path)
        self.sources = language.solver_files(folder)

    def build(self, mutants: Sequence[Mutant]) -> str | None:
        """Builds with just these mutants, one to a file. Returns the errors if that fails."""
        contents = {file: self.sources[file] for file in self._mutated}
        contents |= {mutant.file: mutant.apply(self.sources[mutant.file]) for mutant in mutants}
        for file, content in contents.items():
            (self.folder / self._language.source_folder / file).write_bytes(content)
        self._mutated = {mutant.file for mutant in mutants}
        done = subprocess.run(self._language.build, cwd=self.folder, capture_output=True)
        return (done.stdout + done.stderr).decode(errors="replace") if done.returncode else None
