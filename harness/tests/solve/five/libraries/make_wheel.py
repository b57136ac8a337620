"""Writes the Python library as a wheel, which pip installs with no other package's help."""

import sys
from pathlib import Path
from zipfile import ZipFile

FILES = {
    "shout.py": f"def shout(word: str) -> str:\n    return word + {sys.argv[1]!r}\n",
    "shout-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: shout\nVersion: 1\n",
    "shout-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "shout-1.dist-info/RECORD": "",
}

with ZipFile(Path(__file__).with_name("shout-1-py3-none-any.whl"), "w") as wheel:
    for name, text in FILES.items():
        wheel.writestr(name, text)
