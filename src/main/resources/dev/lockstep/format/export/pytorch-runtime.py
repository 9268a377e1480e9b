"""${summary} for torch.distributed, written by Lockstep.

Model: ${model}.

Import this module and call ${function}(). Run it to check it against PyTorch's own collective:

    python THIS_FILE.py [ELEMENTS]                              # on this machine, with gloo over loopback
    torchrun --nproc-per-node ${ranks} THIS_FILE.py [ELEMENTS]    # on GPUs, if there are any
"""

import argparse
import functools
import itertools
import os
import socket
import sys
import tempfile
from typing import Callable, NamedTuple, Optional

import torch
import torch.distributed as dist

TITLE = b${title}.decode()
RANKS = ${ranks}
ROOT = ${root}  # -1 where the collective has none
TAG = 19539

_COLLECTIVE = "${function}"
_CUT = ${cut}  # the pieces into which a block is cut, or the whole tensor of an allreduce
_SEND, _RECEIVE, _COPY, _ADD, _WAIT = range(5)
_INPUT, _OUTPUT, _SCRATCH = range(3)

_Combiner = Callable[..., torch.Tensor]


class _Operation(NamedTuple):
    """What a rank does to some consecutive pieces. A position is 3 * piece + buffer."""

    action: int
    step: int
    peer: int
    source: int
    target: int
    pieces: int
    after: list[int]


class _Plan(NamedTuple):
    """One rank's part of the schedule. Each operation follows those that it waits for."""

    inputs: int
    outputs: int
    own_piece: int
    scratch_addresses: list[int]
    operations: list[_Operation]


@functools.lru_cache(maxsize=None)
def _plan(rank: int) -> _Plan:
    numbers = map(int, _TABLES[rank].split())
    inputs, outputs, own_piece, slots, size, _ = itertools.islice(numbers, 6)
    addresses = list(itertools.islice(numbers, slots))
    operations = []
    for index in range(size):
        action, step, peer, source, target, pieces, edges = itertools.islice(numbers, 7)
        after = [index - back for back in itertools.islice(numbers, edges)]
        operations.append(_Operation(action, step, peer, source, target, pieces, after))
    return _Plan(inputs, outputs, own_piece, addresses, operations)


def _offset(piece: int, count: int) -> int:
    """The elements before a piece. Pieces differ by one element at most."""
    return piece * count // _CUT


def _combiner(op: dist.ReduceOp.RedOpType) -> _Combiner:
    known: list[tuple[dist.ReduceOp.RedOpType, _Combiner]] = [
        (dist.ReduceOp.SUM, torch.add),
        (dist.ReduceOp.AVG, torch.add),
        (dist.ReduceOp.PRODUCT, torch.mul),
        (dist.ReduceOp.MIN, torch.minimum),
        (dist.ReduceOp.MAX, torch.maximum),
    ]
    for candidate, combiner in known:
        if op == candidate:
            return combiner
    raise ValueError(f"op must be SUM, AVG, PRODUCT, MIN or MAX, not {op}")


def _run(
    plan: _Plan,
    output: torch.Tensor,
    input: torch.Tensor,
    count: int,
    combine: _Combiner,
    group: Optional[dist.ProcessGroup],
) -> None:
    """Takes the steps in order. Each waits for what it needs, and then posts its messages as one batch."""
    lengths = (_offset(address + 1, count) - _offset(address, count) for address in plan.scratch_addresses)
    scratch_offsets = [0, *itertools.accumulate(lengths)]
    buffers = (input, output, output.new_empty(scratch_offsets[-1]))
    ranks = range(RANKS) if group is None else dist.get_process_group_ranks(group)
    pending: dict[int, list[dist.Work]] = {}

    def view(position: int, pieces: int) -> torch.Tensor:
        first, buffer = divmod(position, 3)
        if buffer == _SCRATCH:
            return buffers[buffer][scratch_offsets[first] : scratch_offsets[first + pieces]]
        return buffers[buffer][_offset(first, count) : _offset(first + pieces, count)]

    def finish(index: int) -> None:
        for work in pending.pop(index, []):
            work.wait()

    for _, step in itertools.groupby(enumerate(plan.operations), key=lambda entry: entry[1].step):
        batch: dict[int, dist.P2POp] = {}
        for index, operation in step:
            for earlier in operation.after:
                finish(earlier)
            target = view(operation.target, operation.pieces)
            if operation.action == _COPY:
                target.copy_(view(operation.source, operation.pieces))
            elif operation.action == _ADD:
                combine(target, view(operation.source, operation.pieces), out=target)
            elif target.numel():
                post = dist.isend if operation.action == _SEND else dist.irecv
                batch[index] = dist.P2POp(post, target, ranks[operation.peer], group, TAG)
        works = dist.batch_isend_irecv(list(batch.values())) if batch else []
        for place, index in enumerate(batch):
            # gloo returns a handle for each message, and NCCL one for the whole batch.
            pending[index] = [works[place]] if len(works) == len(batch) else works
    for index in list(pending):
        finish(index)


def _count(plan: _Plan, output: torch.Tensor, input: Optional[torch.Tensor]) -> int:
    """The elements of _CUT pieces. Refuses tensors that do not fit the collective."""
    if input is None:
        sizes = [(output.numel(), max(plan.inputs, plan.outputs))]
    elif input.dtype != output.dtype or input.device != output.device:
        raise ValueError("input and output must have the same dtype and device")
    else:
        sizes = [(input.numel(), plan.inputs), (output.numel(), plan.outputs)]
    counts = {divmod(elements * _CUT, pieces) for elements, pieces in sizes if pieces}
    count, rest = counts.pop()
    if counts or rest:
        raise ValueError(
            f"{_COLLECTIVE} takes {plan.inputs // _CUT} and gives {plan.outputs // _CUT} equal blocks on this rank,"
            f" which tensors of {' and '.join(str(elements) for elements, _ in sizes)} elements do not hold"
        )
    return count


@torch.no_grad()
def ${function}(
    output: torch.Tensor,
    input: Optional[torch.Tensor] = None,
    op: dist.ReduceOp.RedOpType = dist.ReduceOp.SUM,
    group: Optional[dist.ProcessGroup] = None,
) -> None:
    """Performs the collective. Each tensor holds its blocks one after another, in rank order.

    Without an input it works in place, as MPI_IN_PLACE does. A rank's input is ignored if it sends nothing, and its
    output if it receives nothing. `op` matters only to a reduction. Every rank of the group must call.
    """
    if dist.get_world_size(group) != RANKS:
        raise ValueError(f"{TITLE} needs {RANKS} ranks, not {dist.get_world_size(group)}")
    plan = _plan(dist.get_rank(group))
    count = _count(plan, output, input)
    combine = _combiner(op)
    whole = output.contiguous()
    result = whole.view(-1)
    source = result[_offset(plan.own_piece, count) :] if input is None else input.contiguous().view(-1)
    overlaps = source.untyped_storage().data_ptr() == result.untyped_storage().data_ptr()
    may_overlap = _COLLECTIVE in ("allreduce", "reduce", "broadcast") and source.data_ptr() == result.data_ptr()
    if overlaps and not may_overlap:
        source = source[: _offset(plan.inputs, count)].clone()
    _run(plan, result, source, count, combine, group)
    if op == dist.ReduceOp.AVG and "reduce" in _COLLECTIVE:
        is_integer = not (result.is_floating_point() or result.is_complex())
        result[: _offset(plan.outputs, count)].div_(RANKS, rounding_mode="trunc" if is_integer else None)
    if not output.is_contiguous():
        output.copy_(whole)


