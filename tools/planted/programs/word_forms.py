"""Prints each line as a plural, a singular, two identifiers, a label, a title and a slug."""

import inflection

REJECTIONS = (ValueError,)
MAX_BYTES = 512
FORMS = (
    inflection.pluralize,
    inflection.singularize,
    inflection.underscore,
    inflection.camelize,
    inflection.humanize,
    inflection.titleize,
    inflection.parameterize,
)


def solve(data: bytes) -> str:
    # Some of the library's patterns take quadratic time.
    if len(data) > MAX_BYTES:
        raise ValueError("the text is too long")
    lines = data.decode().splitlines()
    return "".join(f"{form.__name__}: {form(line)}\n" for line in lines for form in FORMS)
