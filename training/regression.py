"""Fits a head: a logistic regression that starts from the adapter's own verdict and corrects it."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse, special

from firsthand.judges.offline.encoder import WIDTH
from firsthand.judges.offline.heads import GRAMS, LABELS, Head, rubric_of, standardised
from training.readings import Row


@dataclass(frozen=True)
class Freedom:
    """The spread of the prior on each kind of weight. At zero that kind is not used."""

    vector: float
    grams: float = 0.0
    units: float = 0.0
    # How far rare labels are weighted up: 0 not at all, 1 until all labels weigh the same.
    balance: float = 0.0
    # What the adapter's own verdict weighs. Left free it is overrated where the adapter has seen the rows.
    trust: float | None = None


def fit_head(name: str, rows: list[Row], freedom: Freedom) -> Head:
    labels = LABELS[rubric_of(name.partition(".")[2])]
    count = len(labels)
    if not rows:
        return Head(np.eye(count, count + 2 * WIDTH), np.zeros(count), *[np.zeros((count, 0))] * 4)
    own, vectors = np.split(np.stack([row.inputs.pooled for row in rows]), [count], axis=1)
    centre, scale = vectors.mean(0), freedom.vector / (vectors.std(0) + 0.05)
    dense = np.hstack([np.ones((len(rows), 1)), (vectors - centre) * scale]).astype(np.float32)
    words = _matrix([row.inputs.grams for row in rows])[:, : GRAMS if freedom.grams else 0] * freedom.grams
    units, unit_centre, unit_spread = _units(rows, freedom.units)
    truth = np.eye(count)[[labels.index(row.example.label) for row in rows]]
    weight = truth @ np.maximum(truth.sum(0), 10) ** -freedom.balance
    weight /= weight.mean()
    kinds = (dense, words, units)
    ends = np.cumsum([kind.shape[1] for kind in kinds])

    def unpack(values: np.ndarray) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
        trust = 1 + values[0] if freedom.trust is None else freedom.trust
        return trust, *np.split(values[1:].reshape(-1, count), ends[:-1])

    def cost(values: np.ndarray) -> tuple[float, np.ndarray]:
        trust, *slopes = unpack(values)
        scores = sum(kind @ on.astype(np.float32) for kind, on in zip(kinds, slopes, strict=True))
        logs = special.log_softmax(trust * own + scores, axis=1)
        error = (np.exp(logs) - truth) * weight[:, None]
        error = error.astype(np.float32)
        slope = np.concatenate(
            [[(error * own).sum() * (freedom.trust is None)], *((error.T @ kind).T.ravel() for kind in kinds)]
        )
        return values @ values / 2 - weight @ (logs * truth).sum(1), values + slope

    start = np.zeros(1 + ends[-1] * count)
    best = optimize.minimize(cost, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    trust, on_dense, on_words, on_units = unpack(best)
    on_vector = on_dense[1:].T * scale
    return Head(
        np.hstack([trust * np.eye(count), on_vector]).astype(np.float32),
        (on_dense[0] - on_vector @ centre).astype(np.float32),
        (on_words.T * freedom.grams).astype(np.float16),
        (on_units.T * freedom.units).astype(np.float32),
        unit_centre,
        unit_spread,
    )


def _units(rows: list[Row], freedom: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A row a reply, and the centre and spread that standardised them."""
    if not freedom:
        return np.zeros((len(rows), 0), np.float32), np.zeros(0), np.zeros(0)
    units = np.stack([row.inputs.units for row in rows])
    # The floor keeps a unit that never fired here from swamping the rest when it does.
    centre, spread = units.mean(0), units.std(0) + 0.01
    for each in units:
        each[:] = standardised(each, centre, spread).reshape(each.shape) * freedom
    return units.reshape(len(rows), -1), centre, spread


def _matrix(grams: list[list[int]]) -> sparse.csr_array:
    sizes = np.array([len(each) for each in grams])
    parts = (np.repeat(sizes**-0.5, sizes), np.concatenate(grams), np.concatenate([[0], sizes.cumsum()]))
    return sparse.csr_array(parts, shape=(len(grams), GRAMS))
