"""Attention caches that transformers' models write to: a tree of prompts, and rows that grow apart."""

import inspect
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from transformers import Cache

_TREE_TOKENS = 8192
# New tokens in one piece of work, after which the replies under way get their turn.
_TOKENS_A_TURN = 2048
_TOKENS_A_PASS = 256
_ROW_GROWTH = 64


class _Store(Cache):  # type: ignore[misc]
    """Keys and values by layer, each shaped (rows, heads, tokens, width)."""

    def __init__(self, network: Any) -> None:
        super().__init__(layers=[])
        self.network = network
        self.held: dict[int, list[Any]] = {}
        # The argument was renamed within transformers 5.
        names = inspect.signature(network.forward).parameters
        self._argument = "cache" if "cache" in names else "past_key_values"

    def tensor(self, values: Any) -> Any:
        return torch.tensor(values, dtype=torch.long, device=self.network.device)

    def run(self, tokens: Any, positions: Any, visible: Any, keep: Any) -> Any:
        """Logits for the places in `keep`. `visible` says which cached tokens each token attends to."""
        dtype = self.network.dtype
        mask = torch.zeros_like(visible, dtype=dtype).masked_fill_(~visible, torch.finfo(dtype).min)
        return self.network(
            input_ids=tokens,
            position_ids=positions,
            attention_mask=mask[:, None].to(self.network.device),
            use_cache=True,
            logits_to_keep=keep,
            **{self._argument: self},
        ).logits


class Tree(_Store):
    """Prompts as a tree of tokens, so that each shared prefix is computed once and then kept.

    New nodes pass through the model as one sequence without padding; a mask lets each see only its ancestors.
    When the tree is full, the node that has gone unused for longest makes way.
    """

    def __init__(self, network: Any, room: int) -> None:
        super().__init__(network)
        self._capacity = min(room, _TREE_TOKENS)
        self.tokens_computed = 0
        self.forget()

    def forget(self) -> None:
        # Each node by its parent and token, in the order of last use.
        self._nodes: OrderedDict[tuple[int, int], int] = OrderedDict()
        # For each node: its token, its depth, and a path from the root that passes through it.
        self._facts: dict[int, tuple[int, int, list[int]]] = {}
        # The nodes that are still to be computed, parents first.
        self._new: list[int] = []

    def plant(self, sequences: Sequence[list[int]]) -> list[list[int]]:
        """Add as many of the sequences as fit, at least one, and return the path of nodes for each."""
        paths: list[list[int]] = []
        in_use: set[int] = set()
        for tokens in sequences:
            if paths and (len(in_use) + len(tokens) > self._capacity or len(self._new) >= _TOKENS_A_TURN):
                break
            if len(tokens) > self._capacity:
                # With some to spare, since the next prompt may share most of this one and be a little longer.
                self._capacity, self.held = len(tokens) * 9 // 8, {}
                self.forget()
            paths.append(self._path(tokens))
            in_use.update(paths[-1])
        return paths

    def _path(self, tokens: list[int]) -> list[int]:
        path: list[int] = []
        for depth, token in enumerate(tokens):
            key = (path[-1] if path else -1, token)
            if key not in self._nodes:
                is_full = len(self._nodes) == self._capacity
                node = self._nodes[key] = self._nodes.popitem(last=False)[1] if is_full else len(self._nodes)
                self._facts[node] = (token, depth, path)
                self._new.append(node)
            self._nodes.move_to_end(key)
            path.append(self._nodes[key])
        # A parent counts as used after its children, so only a leaf ever makes way.
        for key in reversed(list(zip([-1, *path], tokens, strict=False))):
            self._nodes.move_to_end(key)
        return path

    def compute(self, wanted: set[int]) -> Iterator[tuple[list[int], Any]]:
        """Compute the new nodes a pass at a time, yielding the `wanted` ones among them with their logits."""
        # Logits are not kept, so a wanted node is computed again.
        due, self._new = [*wanted.difference(self._new), *self._new], []
        for start in range(0, len(due), _TOKENS_A_PASS):
            nodes = due[start : start + _TOKENS_A_PASS]
            facts = [self._facts[node] for node in nodes]
            visible = torch.zeros(len(nodes), len(self._nodes), dtype=torch.bool)
            for row, (_, depth, path) in enumerate(facts):
                visible[row, path[: depth + 1]] = True
            read = visible.any(0).nonzero()[:, 0]
            self._write, self._read = self.tensor(nodes), read.to(self.network.device)
            keep = [row for row, node in enumerate(nodes) if node in wanted]
            tokens, depths = (
                self.tensor([[fact[0] for fact in facts]]),
                self.tensor([[fact[1] for fact in facts]]),
            )
            logits = self.run(tokens, depths, visible[None, :, read], self.tensor(keep or [0]))[0]
            self.tokens_computed += len(nodes)
            yield [nodes[row] for row in keep], logits

    def update(self, keys: Any, values: Any, layer: int, *_: Any, **__: Any) -> tuple[Any, ...]:
        if layer not in self.held:
            self.held[layer] = [_unwritten(new, self._capacity) for new in (keys, values)]
        for held, new in zip(self.held[layer], (keys, values), strict=True):
            held[:, :, self._write] = new
        return tuple(held.index_select(2, self._read) for held in self.held[layer])


class Rows(_Store):
    """One row for each reply under way. Rows have their own lengths, so any can end or start at any step."""

    def __init__(self, network: Any, room: int) -> None:
        super().__init__(network)
        self.lengths: list[int] = []
        self._width = 0
        # On a CPU the memory is set aside once, and costs nothing until it is written. Tensors that are
        # freed and made again in other sizes leave gigabytes of holes in the heap.
        self._set_aside = room * 5 // 4 if network.device.type == "cpu" else 0
        self._memory: dict[tuple[int, int], Any] = {}

    def add(self, tree: Tree, paths: Sequence[list[int]]) -> None:
        """Start a row from each path of the tree."""
        first = len(self.lengths)
        self.lengths += map(len, paths)
        self._fit_width()
        longest = max(map(len, paths))
        # What pads a short path is masked, and overwritten as the row grows.
        padded = self.tensor([path + [0] * (longest - len(path)) for path in paths])
        for layer, sources in tree.held.items():
            for held, source in zip(self._room(layer, sources), sources, strict=True):
                held[first:] = 0
                held[first:, :, :longest] = source[0][:, padded].transpose(0, 1)

    def drop(self, row: int) -> None:
        """End a row. The last row takes its place."""
        length = self.lengths.pop()
        last = len(self.lengths)
        if row < last:
            self.lengths[row] = length
            for pair in self.held.values():
                for held in pair:
                    held[row, :, :length] = held[last, :, :length]
        if not self.lengths:
            self.held = {}
            if not self._set_aside:
                self._memory = {}

    def advance(self, tokens: list[int]) -> Any:
        """Add a token to each row, and return the logits for the next."""
        self._places, self._rows = self.tensor(self.lengths), self.tensor(range(len(tokens)))
        self._fit_width()
        visible = self.tensor(range(self._width)) <= self._places[:, None]
        logits = self.run(self.tensor(tokens)[:, None], self._places[:, None], visible[:, None], 1)
        self.lengths = [length + 1 for length in self.lengths]
        return logits[:, -1]

    def update(self, keys: Any, values: Any, layer: int, *_: Any, **__: Any) -> tuple[Any, ...]:
        pair = self._room(layer, (keys, values))
        for held, new in zip(pair, (keys, values), strict=True):
            held[self._rows, :, self._places] = new[:, :, 0]
        return tuple(pair)

    def _fit_width(self) -> None:
        """Follow the longest row in steps, since each change of width moves every row."""
        needed = max(self.lengths) + 1
        if not needed <= self._width <= needed + 2 * _ROW_GROWTH:
            self._width = needed + _ROW_GROWTH

    def _room(self, layer: int, like: Sequence[Any]) -> list[Any]:
        """This layer's keys and values, laid out without gaps for the rows and the width of the moment."""
        before = self.held.get(layer, (None, None))
        self.held[layer] = [self._lay_out((layer, part), like[part], before[part]) for part in (0, 1)]
        return self.held[layer]

    def _lay_out(self, name: tuple[int, int], like: Any, before: Any) -> Any:
        rows, width = len(self.lengths), self._width
        memory = self._memory.get(name)
        stays = before is not None and before.shape[2] == width
        if memory is None or memory.shape[2] < rows * width:
            memory = self._memory[name] = _unwritten(like, max(rows * width * 9 // 8, self._set_aside))
            stays = False
        shape = torch.Size((rows, like.shape[1], width, like.shape[3]))
        held = memory.view(-1)[: shape.numel()].view(shape)
        # What is new is zeroed, since a NaN left in the memory would spread through the mask.
        if not stays:
            kept = None if before is None else before[:rows, :, :width].clone()
            held.zero_()
            if kept is not None:
                held[: kept.shape[0], :, : kept.shape[2]] = kept
        elif rows > before.shape[0]:
            held[before.shape[0] :] = 0
        return held


def _unwritten(like: Any, tokens: int) -> Any:
    return like.new_empty(1, like.shape[1], tokens, like.shape[3])
