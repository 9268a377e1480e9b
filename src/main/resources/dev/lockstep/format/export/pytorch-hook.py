def ddp_hook(group: Optional[dist.ProcessGroup], bucket: dist.GradBucket) -> torch.futures.Future[torch.Tensor]:
    """Averages gradients by the schedule: model.register_comm_hook(None, ddp_hook), or a group in place of None."""
    gradients = bucket.buffer()
    allreduce(gradients.div_(RANKS), group=group)
    future: torch.futures.Future[torch.Tensor] = torch.futures.Future(
        devices=[gradients.device] if gradients.is_cuda else None
    )
    future.set_result(gradients)
    return future


