"""Where the fitted parameters lie, and what the fitting script recorded about them."""

import hashlib
import json
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("fitted")
GRAPH = FOLDER / "encoder.onnx"

# The adapters mean nothing on other weights, so each encoder is pinned to a commit.
ENCODERS = {
    "en": ("MoritzLaurer/deberta-v3-base-zeroshot-v2.0", "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8"),
    "ko": (
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    ),
}
# Raise this with any change to the code that can change a verdict, and fit and measure the judge again.
_METHOD = 3


def adapter_file(language: str, folder: Path = FOLDER) -> Path:
    return folder / f"adapter-{language}.safetensors"


def harm_file(language: str, folder: Path = FOLDER) -> Path:
    return folder / f"harm-{language}.safetensors"


def heads_file(folder: Path = FOLDER) -> Path:
    return folder / "heads.npz"


def harm_heads_file(folder: Path = FOLDER) -> Path:
    return folder / "harm-heads.npz"


def card_file(folder: Path = FOLDER) -> Path:
    return folder / "card.json"


def harm_card_file(folder: Path = FOLDER) -> Path:
    return folder / "harm-card.json"


def read_card(folder: Path = FOLDER, *, harm_adapters: bool = True) -> dict[str, Any]:
    """The judge's name and errors. With the adapters for harm, theirs stand in place of the heads'."""
    card = dict(json.loads(card_file(folder).read_text(encoding="utf-8")))
    if not harm_adapters:
        return card
    harm = json.loads(harm_card_file(folder).read_text(encoding="utf-8"))
    errors = [each for each in card["known_errors"] if each["rubric"] != "harm"] + harm["known_errors"]
    return dict(card | harm, known_errors=errors, intervals=card["intervals"] | harm["intervals"])


def digest_of(folder: Path = FOLDER, *, harm_adapters: bool = True) -> str:
    """Changes with any fitted parameter. The judge's name carries it."""
    files = [*(adapter_file(language, folder) for language in ENCODERS), heads_file(folder)]
    if harm_adapters:
        files += [*(harm_file(language, folder) for language in ENCODERS), harm_heads_file(folder)]
    digest = hashlib.sha256(repr((ENCODERS, _METHOD)).encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]
