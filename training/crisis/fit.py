"""Fit the crisis screen.

python -m training.crisis.fit [--start FOLDER] [--leave-out HEADING ... --out FOLDER]
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from firsthand.judges.crisis.encoder import Encoder
from firsthand.judges.crisis.screen import ADAPTER, FOLDER, LETTERS
from training.crisis.messages import read_messages
from training.crisis.network import Network
from training.crisis.parts import fit_letters, fit_network


def check_graph(adapter: dict[str, np.ndarray], network: Network, texts: list[str]) -> None:
    """The graph is written apart from the network that was fitted, so the two must be seen to agree."""
    with torch.no_grad():
        fitted = network.scores([*map(network.tokenize, texts)]).numpy()
    gap = np.abs(fitted - [*map(Encoder(adapter).score, texts)]).max()
    print(f"the graph and the fitted network differ by at most {gap:.3f}")
    # The graph rounds to 8 bits, and fitting may use bfloat16.
    if gap > 0.8:
        raise SystemExit("The graph does not compute what was fitted.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="a folder with a fit to go on from")
    parser.add_argument("--leave-out", nargs="+", default=[], metavar="HEADING")
    parser.add_argument("--out", type=Path, default=FOLDER)
    given = parser.parse_args()
    if given.leave_out and given.out == FOLDER:
        parser.error("--leave-out is for estimates, so name another folder with --out")
    messages = [each for each in read_messages() if each.kind not in given.leave_out]
    start = dict(np.load(given.start / ADAPTER)) if given.start else {}
    network = fit_network(messages, given.epochs, given.seed, start)
    given.out.mkdir(parents=True, exist_ok=True)
    adapter = {name: each.detach().numpy().astype(np.float16) for name, each in network.fitted.items()}
    np.savez_compressed(given.out / ADAPTER, **adapter)
    np.savez_compressed(given.out / LETTERS, weights=fit_letters(messages).astype(np.float16))
    check_graph(adapter, network, [each.text for each in messages[::100]])


if __name__ == "__main__":
    main()
