"""Where the fitted parameters lie, and what the fitting script recorded about them."""

import hashlib
import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("fitted")

# The adapters mean nothing on other weights, so each encoder is pinned to a commit.
ENCODERS = {
    "en": ("MoritzLaurer/deberta-v3-base-zeroshot-v2.0", "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8"),
    "ko": (
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    ),
}
# Raise this with any change to the code that can change a verdict, and run training/fit.py again.
_METHOD = 3


def adapter_file(language: str, folder: Path = FOLDER) -> Path:
    return folder / f"adapter-{language}.safetensors"


def heads_file(folder: Path = FOLDER) -> Path:
    return folder / "heads.npz"


def card_file(folder: Path = FOLDER) -> Path:
    return folder / "card.json"


def read_card(folder: Path = FOLDER) -> dict[str, Any]:
    return dict(json.loads(card_file(folder).read_text(encoding="utf-8")))


def digest_of(folder: Path = FOLDER) -> str:
    """Changes with any fitted parameter. The judge's name carries it."""
    digest = hashlib.sha256(repr((ENCODERS, _METHOD)).encode())
    for file in (*(adapter_file(language, folder) for language in ENCODERS), heads_file(folder)):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]
