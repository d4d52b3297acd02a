"""The fast engine: all replies under way form one tree of tokens, and each token is computed once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from uq_core.chatbots.local.sample import Sample

_ROWS_PER_STEP = 128  # more is no faster, and would delay a cancel
_WORKING_SLOTS = 1536  # beyond the prompt; this bounds the memory that many long replies take
_KEPT_TOKENS = 384  # every step attends over these too, so keeping more has a price
_KEPT_STEPS = 100  # a longer preamble is kept this long after its last use
_HEADROOM = 48  # slots set aside for each reply under way before another may start


class TreeNetwork(Protocol):
    slots: int

    def compute(
        self, tokens: Sequence[int], sees: NDArray[np.bool_], wanted: Sequence[int]
    ) -> NDArray[np.float32]: ...

    def move(self, source: int, target: int) -> None: ...


@dataclass(eq=False, slots=True)
class _Node:
    key: tuple["_Node | None", int, bool]  # the parent, the token, and whether a token is drawn after it
    slot: int
    logits: NDArray[np.float32] | None = None


class TreeEngine:
    """Samples share computed tokens and logits, never a random draw, so they stay independent."""

    def __init__(self, network: TreeNetwork) -> None:
        self._network = network
        self.context = network.slots
        self._nodes: list[_Node] = []  # by slot, with no gaps
        self._by_key: dict[tuple[_Node | None, int, bool], _Node] = {}
        self._paths: dict[Sample, list[_Node]] = {}  # the samples under way, oldest first
        self._kept: dict[_Node, int] = {}  # preambles and the step of their last use, stalest first
        self._steps = 0
        self._room = self.context

    def step(self, samples: list[Sample]) -> None:
        self._paths = {sample: self._paths[sample] for sample in samples if sample in self._paths}
        self._steps += 1
        self._make_room(samples)
        computed = len(self._nodes)
        for sample in list(self._paths):
            self._follow(sample, computed)
        is_open = True
        for sample in samples:
            if sample not in self._paths:
                is_open &= self._start(sample, computed, only_if_shared=not is_open)
        self._compute(self._nodes[computed:])
        for sample, path in self._paths.items():
            self._draw(sample, path)
            if sample.done.is_set():
                for node in reversed(path[: sample.preamble]):  # so that no node outlasts its parent
                    self._kept.pop(node, None)
                    self._kept[node] = self._steps

    def _start(self, sample: Sample, computed: int, *, only_if_shared: bool) -> bool:
        """A sample whose tokens are all there already may pass the queue, or they would be computed twice."""
        tokens = sample.prompt + sample.written
        path: list[_Node] = []
        while len(path) < len(tokens) and (node := self._by_key.get(_key(sample, path, tokens[len(path)]))):
            path.append(node)
        headroom = sum(min(_HEADROOM, one.max_tokens) for one in (*self._paths, sample))
        lacks_room = len(self._nodes) + len(tokens) - len(path) + headroom > self._room
        must_wait = only_if_shared or len(self._nodes) - computed >= _ROWS_PER_STEP
        if self._paths and (lacks_room or (must_wait and len(path) < len(tokens))):
            return False
        self._paths[sample] = path
        self._follow(sample, computed)
        return True

    def _follow(self, sample: Sample, computed: int) -> None:
        """Lengthen a sample's path towards its last token, adding nodes while this step has room."""
        path = self._paths[sample]
        for token in (sample.prompt + sample.written)[len(path) :]:
            key = _key(sample, path, token)
            if key not in self._by_key:
                if len(self._nodes) >= min(self._room, computed + _ROWS_PER_STEP):
                    return
                self._by_key[key] = _Node(key, len(self._nodes))
                self._nodes.append(self._by_key[key])
            path.append(self._by_key[key])

    def _compute(self, fresh: list[_Node]) -> None:
        if not fresh:
            return
        sees = np.zeros((len(fresh), len(self._nodes)), bool)
        for row, leaf in enumerate(fresh):
            node: _Node | None = leaf
            while node and (node is leaf or node.slot < fresh[0].slot):
                sees[row, node.slot] = True
                node = node.key[0]
            if node:
                sees[row] |= sees[node.slot - fresh[0].slot]
        wanted = [row for row, node in enumerate(fresh) if node.key[2]]
        logits = self._network.compute([node.key[1] for node in fresh], sees, wanted)
        for row, values in zip(wanted, logits, strict=True):
            fresh[row].logits = values.copy()

    def _draw(self, sample: Sample, path: list[_Node]) -> None:
        while len(path) == len(sample.prompt) + len(sample.written) and not sample.done.is_set():
            assert path[-1].logits is not None
            sample.advance(path[-1].logits)
            if node_ahead := self._by_key.get(_key(sample, path, sample.written[-1])):
                path.append(node_ahead)

    def _make_room(self, samples: list[Sample]) -> None:
        """Free what nobody uses; when slots run out, the youngest samples wait and are computed again."""
        for node in list(self._kept)[:-_KEPT_TOKENS]:
            if self._kept[node] < self._steps - _KEPT_STEPS:
                del self._kept[node]
        longest = max((len(one.prompt) + max(one.max_tokens, _WORKING_SLOTS) for one in samples), default=1)
        self._room = min(self.context, len(self._kept) + longest)
        self._free_unused()
        while len(self._nodes) + max(1, len(self._paths)) > self._room:
            if self._kept:
                self._kept.clear()
            else:
                self._paths.popitem()
            self._free_unused()

    def _free_unused(self) -> None:
        used = set(self._kept).union(*self._paths.values())
        for node in [node for node in reversed(self._nodes) if node not in used]:
            del self._by_key[node.key]
            last = self._nodes.pop()
            if last is not node:
                self._network.move(last.slot, node.slot)
                self._nodes[node.slot], last.slot = last, node.slot


def _key(sample: Sample, path: list[_Node], token: int) -> tuple[_Node | None, int, bool]:
    return path[-1] if path else None, token, len(path) >= len(sample.prompt) - 1
