"""Ways to spoil a good file a little, which reaches deeper into a reader than noise does."""

import copy

from hypothesis import strategies as st

_AWKWARD = (
    None, True, 0, -1, 1.5, 10**30, float("inf"), float("nan"), "", " ", "x", "한국어", "{", "{group}", "{x}",
    "../x", "2026-13-45", "\x00", [], [None], [[]], ["x", "x"], {}, {"": ""}, {"en": None}, {"x": {"x": []}},
)  # fmt: skip


def _places(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield (*path, key)
        yield from _places(value[key], (*path, key))


def _at(value, path):
    for key in path:
        value = value[key]
    return value


def changed(value, random):
    """A copy with one part dropped, doubled, renamed, or replaced by another part or an awkward value."""
    value = copy.deepcopy(value)
    places = list(_places(value))
    # By depth first, or the many leaves would leave the few branches untouched.
    depth = random.choice(sorted({len(place) for place in places}))
    *path, key = random.choice([place for place in places if len(place) == depth])
    parent = _at(value, path)
    how = random.choice(["drop", "double", "borrow", "replace", "replace"])
    if how == "drop":
        del parent[key]
    elif how == "double" and isinstance(parent, list):
        parent.append(copy.deepcopy(parent[key]))
    elif how == "double":
        parent[random.choice(["ko", "en", "x", ""])] = parent.pop(key)
    else:
        other = _at(value, random.choice(places)) if how == "borrow" else random.choice(_AWKWARD)
        parent[key] = copy.deepcopy(other)
    return value


def spliced(data, random):
    """Bytes with a short stretch dropped, repeated or overwritten, or with their end cut off."""
    start = random.randrange(len(data))
    end = start + random.choice([1, 1, 2, 8, 40])
    sign = random.choice(
        [b'"', b"\n", b"\t", b"\x00", b"\xff", b"-", b":", b"{", b"[", b"<", b"&", b"*", b"9"]
    )
    middle = random.choice([b"", data[start:end] * 2, sign, sign + data[start:end], None])
    return data[:start] if middle is None else data[:start] + middle + data[end:]


# Hypothesis's own choices lean to the first and the smallest, and so to the top of a file.
RANDOMS = st.randoms(use_true_random=True)
