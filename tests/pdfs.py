"""Reading a PDF back with Poppler's tools."""

import shutil
import subprocess

import pytest


def poppler(tool, *args):
    if not shutil.which("pdfinfo"):  # not pdftotext, as Git for Windows brings another program of that name
        pytest.skip("Poppler is not installed")
    return subprocess.run([tool, *map(str, args)], capture_output=True, check=True, encoding="utf-8").stdout


def pages_of(path):
    """The words of each page, in the order in which they were set."""
    return [" ".join(page.split()) for page in poppler("pdftotext", "-raw", path, "-").split("\f")[:-1]]


def text_of(path):
    return " ".join(pages_of(path))
