def _built_in(output: torch.Tensor, input: torch.Tensor, is_root: bool) -> None:
    ${reference}


def check(count: int = 1009, device: str = "cpu") -> bool:
    """Whether all ranks get PyTorch's own result, in place and not, for `count` elements a block or in all."""
    rank = dist.get_rank()
    plan = _plan(rank)
    inputs, outputs = _offset(plan.inputs, count), _offset(plan.outputs, count)
    input = torch.randint(1 << 40, (inputs,), generator=torch.Generator().manual_seed(rank)).to(device)
    expected, apart, in_place = (input.new_zeros(size) for size in (outputs, outputs, max(inputs, outputs)))
    _built_in(expected, input.clone(), rank == ROOT)
    ${function}(apart, input)
    in_place[_offset(plan.own_piece, count) :][:inputs] = input
    ${function}(in_place)
    matches = torch.equal(apart, expected) and torch.equal(in_place[:outputs], expected)
    wrong_ranks = torch.tensor([int(not matches)], device=device)
    dist.all_reduce(wrong_ranks)
    return wrong_ranks.item() == 0


def _check_as(rank: int, count: int, init_method: str, device: str) -> None:
    dist.init_process_group("gloo" if device == "cpu" else "nccl", init_method, world_size=RANKS, rank=rank)
    matches = check(count, device)
    if rank == 0:
        verdict = f"OK: {TITLE} matches" if matches else f"FAILED: {TITLE} differs from"
        print(f"{verdict} PyTorch's own on {RANKS} ranks", flush=True)
    dist.barrier()
    dist.destroy_process_group()
    sys.exit(0 if matches else 1)


def _main() -> None:
    parser = argparse.ArgumentParser(description="Checks the schedule against PyTorch's own collective.")
    parser.add_argument("elements", nargs="?", type=int, default=1009, help="in a block, or in all of an allreduce")
    count = parser.parse_args().elements
    if count < 1:
        parser.error("elements must be 1 or more")
    if "RANK" not in os.environ:
        os.environ["GLOO_SOCKET_IFNAME"] = socket.if_indextoname(1)
        with tempfile.TemporaryDirectory() as folder:
            try:
                torch.multiprocessing.start_processes(
                    _check_as, (count, f"file://{folder}/store", "cpu"), RANKS, start_method="fork"
                )
            except torch.multiprocessing.ProcessExitedException:
                sys.exit(1)
    elif int(os.environ["WORLD_SIZE"]) != RANKS:
        parser.error(f"{TITLE} needs {RANKS} ranks, not {os.environ['WORLD_SIZE']}")
    else:
        if torch.cuda.is_available():
            torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
        _check_as(int(os.environ["RANK"]), count, "env://", "cuda" if torch.cuda.is_available() else "cpu")


if __name__ == "__main__":
    _main()
