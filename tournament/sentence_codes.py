"""The code under which the history stores a sentence. It stays when the sentence is reworded.

A code is a digest of the first wording, so entries of 0.1.0, which hold only the text, have one
too. After rewording a sentence, list the new wording here under the code of the old one, which
tests/promises/test_history_codes.py prints. Keep its placeholders.
"""

from hashlib import sha256

REWORDED: dict[str, str] = {}


def code_of(text: str) -> str:
    first = next((code for code, today in REWORDED.items() if today == text), None)
    return first or sha256(text.encode()).hexdigest()[:10]
