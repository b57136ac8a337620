"""Builds a library's programs: the pristine one, one for each bug, and one with all the bugs."""

import hashlib
import shlex
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tools.measure.command import ROOT, Command, command, require

from .answers import answers, differing
from .catalog import PROGRAMS, Bug, Library
from .edits import apply_edits
from .fetch import source_of
from .languages import LANGUAGES, spliced
from .runs import Variant


@dataclass(frozen=True)
class Variants:
    pristine: Variant
    together: Variant
    alone: Mapping[str, Variant]


def _built(library: Library, adapter: str, name: str, bugs: Sequence[Bug]) -> Variant:
    language = LANGUAGES[library.language]
    edits = [bug.edit for bug in bugs]
    steps = [step.replace("{package}", library.package) for step in language.build]
    files = {
        language.port: spliced(adapter, language.glue),
        language.solver: library.solver.read_text(encoding="utf-8"),
        language.capture: (PROGRAMS / language.capture).read_text(encoding="utf-8"),
    }
    for file, text in language.files.items():
        files[file] = text.replace("{package}", library.package)

    # The folder is named after all that goes into it, so two releases of conform can share a cache.
    recipe = repr((library.package, library.version, edits, steps, files))
    digest = hashlib.sha256(recipe.encode()).hexdigest()[:8]
    folder = library.folder / "variants" / f"{name}-{digest}"
    if not (folder / "built").exists():
        if folder.exists():
            shutil.rmtree(folder)
        shutil.copytree(source_of(library), folder / "library")
        apply_edits(folder / "library", edits)
        for file, text in files.items():
            (folder / file).write_text(text, encoding="utf-8")
        for step in steps:
            replace(command(*shlex.split(step)), folder=folder).run()
        (folder / "built").touch()

    def filled(words: Sequence[str]) -> tuple[str, ...]:
        slots = {"folder": folder, "root": ROOT, "package": library.package, "lcov": "{lcov}"}
        return tuple(word.format_map(slots) for word in words)

    coverage = filled(language.coverage or language.run)
    return Variant(filled(language.run), coverage=coverage, home=folder)


def _verify(library: Library, variants: Variants) -> None:
    """Each witness must show its own bug and no other, and no sample may show any."""
    witnesses = {bug.witness for bug in library.bugs}
    right = answers(variants.pristine, witnesses.union(library.samples))
    accepted = all(right[sample].exit_code == 0 for sample in library.samples)
    require(accepted, f"{library.name}: the pristine library does not accept every sample")

    def require_fails(name: str, port: Command, wanted: set[bytes]) -> None:
        wrong = differing(port, right, right.keys())
        label = f"{library.name}: the port `{name}`"
        require(wanted <= wrong, f"{label} passes the witnesses {sorted(wanted - wrong)}")
        require(wrong <= wanted, f"{label} should pass {sorted(wrong - wanted)}")

    for bug in library.bugs:
        require_fails(bug.name, variants.alone[bug.name], {bug.witness})
    require_fails("together", variants.together, witnesses)


def variants_of(library: Library, conform: Command) -> Variants:
    """Builds those that are not cached, and checks them all."""
    adapter = conform.plus("adapter", library.language).run().text
    variants = Variants(
        pristine=_built(library, adapter, "pristine", ()),
        together=_built(library, adapter, "together", library.bugs),
        alone={bug.name: _built(library, adapter, bug.name, [bug]) for bug in library.bugs},
    )
    _verify(library, variants)
    return variants
