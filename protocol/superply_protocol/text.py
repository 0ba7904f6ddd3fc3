"""Text that people type, made safe to show to other people."""

import re
import unicodedata

# Controls, private-use marks and direction overrides can rewrite a terminal or the text around them.
# Joiners stay, since Persian and Indic names need them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\uf8ff\ufeff\ufffe\uffff]")


def plain(text: str) -> str:
    """`text` on one line, with single spaces and nothing that a screen would obey."""
    visible = _UNSAFE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))
