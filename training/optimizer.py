"""The training loop that both networks share."""

import time
from collections.abc import Callable, Iterator
from itertools import islice

import torch
from torch import Tensor, nn

DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
USES_BFLOAT16 = DEVICE.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
REPORT_INTERVAL_STEPS = 1000


def _orthogonalize(step: Tensor) -> Tensor:
    """Return `step` with its singular values near 1 (Muon), with which small networks converge sooner.

    PyTorch's own Muon takes no convolutions and works in bfloat16, which most processors emulate slowly.
    """
    matrix = step.reshape(len(step), -1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix.reshape(step.shape)


def train_network(
    network: nn.Module,
    batches: Iterator[list[Tensor]],
    loss_function: Callable[..., Tensor],
    steps: int,
    max_rate: float,
) -> None:
    """Train for `steps` batches. `loss_function(outputs, *targets)` returns the terms to sum."""
    torch.set_flush_denormal(True)
    torch.backends.cudnn.deterministic = True
    torch.set_float32_matmul_precision("high")
    network.to(DEVICE, memory_format=torch.channels_last).train()
    named = dict(network.named_parameters())
    hidden = [weights for name, weights in named.items() if weights.ndim > 1 and "head" not in name]
    other_weights = [weights for weights in named.values() if all(weights is not other for other in hidden)]
    adam = torch.optim.AdamW(other_weights, weight_decay=0.01)
    momenta = [torch.zeros_like(weights) for weights in hidden]
    start_time, recent_losses = time.monotonic(), []
    for step, (pixels, *targets) in enumerate(islice(batches, steps), 1):
        rate = max_rate * min(step / 50, 1, (1 - step / steps) / 0.7 + 0.01)
        with torch.autocast("cpu", torch.bfloat16, enabled=USES_BFLOAT16):
            outputs = network(pixels)
        terms = loss_function(outputs.float(), *targets)
        network.zero_grad()
        terms.sum().backward()
        adam.param_groups[0]["lr"] = 0.002 * rate
        adam.step()
        with torch.no_grad():
            for weights, momentum in zip(hidden, momenta, strict=True):
                momentum.lerp_(weights.grad, 0.08)
                direction = _orthogonalize(weights.grad.lerp(momentum, 0.92))
                weights.mul_(1 - 0.0002 * rate).sub_(direction, alpha=0.0075 * rate)
        recent_losses.append(terms.detach())
        if step % REPORT_INTERVAL_STEPS == 0:
            mean, recent_losses = torch.stack(recent_losses).mean(0).cpu().numpy().round(4), []
            seconds = time.monotonic() - start_time
            print(f"{type(network).__name__} {step}/{steps} {seconds:.0f} s {mean}", flush=True)
