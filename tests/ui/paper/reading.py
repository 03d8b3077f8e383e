import shutil
import subprocess
from functools import cache


@cache
def has_poppler():
    """Git for Windows brings Xpdf's pdftotext, which writes Latin-1 and has no -bbox."""
    return (
        bool(shutil.which("pdftotext"))
        and b"Poppler" in subprocess.run(["pdftotext", "-v"], capture_output=True).stderr
    )


def pages(path):
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]
