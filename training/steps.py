"""The loop that fits an adapter."""

import time
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor

from training.examples import Example

BATCH = 12


def fit(
    parameters: dict[str, Tensor],
    loss_of: Callable[[list[Example]], Tensor],
    examples: list[Example],
    rate: float,
    file: Path,
) -> None:
    """`loss_of` gives a batch's summed loss. The parameters are saved to `file` as they change."""
    for value in parameters.values():
        value.requires_grad_()
    optimiser = torch.optim.AdamW(parameters.values(), lr=rate, betas=(0.9, 0.98), fused=True)
    steps = len(examples) // BATCH
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda at: min((at + 1) / 20, 1.5 * (1 - at / steps), 1)
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    losses = []
    for step in range(1, steps + 1):
        loss = loss_of(examples[(step - 1) * BATCH : step * BATCH]) / BATCH
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if len(losses) == 25 or step == steps:
            mean = sum(losses) / len(losses)
            print(f"step {step} of {steps}: loss {mean:.3f} after {time.process_time():.0f} s", flush=True)
            save_file({name: value.detach().half().contiguous() for name, value in parameters.items()}, file)
            losses = []
