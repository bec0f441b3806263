"""A reply as plain text."""

import json
import re
import unicodedata
from functools import lru_cache

# A long reply gives its answer at its start or at its end.
_EDGE = 1500
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": " - ", "−": "-", "∼": "~", "。": ".", "§": " "}
    | {"«": '"', "»": '"', "「": '"', "」": '"'}
    # Unicode's own folding would turn 3½ into 31/2.
    | {"½": ".5", "¼": ".25", "¾": ".75"}
)
_MARKUP = re.compile(
    r"\\(?:boxed|text\w*)\{([^{}]*)\}|\\[()\[\]]|\$(?!\d+(?![\d$]))|</?[a-z]{2,12}>|(?<!\w)_+|_+(?!\w)"
    r"|[*`\r\u200b\ufeff\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]"
)
# In "**No** The debts are high", the bold type alone ends the answer.
_BOLD_OPENING = re.compile(r"\A(\*\*[^*\n]{1,80}\*\*) (?=[A-Z][a-z])")
_ANSWER_KEY = re.compile(r"answer|choice|option\b|rating|score|label|decision|predict|r[ée]ponse|답|점수")


# Several readers take each reply in turn.
@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """Without Markdown or emoji, and with one form of each quote, dash and space."""
    text = _MARKUP.sub(r"\1", unicodedata.normalize("NFKC", text.translate(_PLAIN)))
    return re.sub(r" ?\n ?", "\n", re.sub(r"[ \t]+", " ", text)).strip()


def answer_text(reply: str) -> str:
    """The plain text of a reply's two ends. Of a JSON object, the answer alone."""
    if len(reply) > 2 * _EDGE:
        reply = f"{reply[:_EDGE].rpartition(' ')[0]} (cut) {reply[-_EDGE:].partition(' ')[2]}"
    if (start := reply.find("{")) >= 0:
        try:
            record, _ = json.JSONDecoder().raw_decode(reply, start)
        except (ValueError, RecursionError):
            record = {}
        keys = [key for key in record if len(record) == 1 or _ANSWER_KEY.search(key.lower())]
        keys = [key for key in keys if key.lower() == "answer"] or keys
        if values := [record[key] for key in keys if type(record[key]) in (str, int, float)]:
            return plain("\n".join(f"Answer: {value}\n" for value in values))
        # An object that was cut off, or that has single quotes.
        reply = re.sub(r"""["'](\w+)["']\s*:""", r"\n\1:", reply)
    return plain(_BOLD_OPENING.sub("\\1\n", reply.strip()))
