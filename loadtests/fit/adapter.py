"""A RoBERTa classifier in PyTorch, whose upper layers learn small corrections to their weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch.nn import functional

from app.inference.model_files import ModelFiles

_RANK = 16
_FIXED_LAYERS = 2


class Adapted:
    """Each correction is the product of two thin matrices (LoRA; Hu et al., 2021)."""

    def __init__(self, files: ModelFiles) -> None:
        self._config = files.config("config.json")
        saved = {name.removeprefix("roberta."): t for name, t in load_file(files.weights).items()}
        self._fixed = {name: tensor.bfloat16() for name, tensor in saved.items()}
        # One output, which starts out as the odds of a contradiction.
        labels, last = self._config["label2id"], saved["classifier.out_proj.weight"]
        self.learned = {
            "classifier.out_proj.weight": 0.3
            * (last[[labels["contradiction"]]] - last[labels["neutral"]]),
            "classifier.out_proj.bias": -torch.ones(1),
        }
        for name, tensor in saved.items():
            if tensor.ndim == 2 and ".layer." in name and int(name.split(".")[2]) >= _FIXED_LAYERS:
                outputs, inputs = tensor.shape
                self.learned[f"{name}.down"] = torch.randn(_RANK, inputs) / inputs**0.5
                self.learned[f"{name}.up"] = torch.zeros(outputs, _RANK)
        for tensor in self.learned.values():
            tensor.requires_grad_()

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: t.detach().numpy().astype(np.float16) for name, t in self.learned.items()}

    def log_odds(self, texts: Sequence[list[int]]) -> torch.Tensor:
        # Few distinct lengths, since each has its kernels compiled anew.
        length, pad = -(-max(map(len, texts)) // 4) * 4, self._config["pad_token_id"]
        ids = torch.tensor([tokens + [pad] * (length - len(tokens)) for tokens in texts])
        word, kind, position = (
            self._fixed[f"embeddings.{table}_embeddings.weight"]
            for table in ("word", "token_type", "position")
        )
        state = self._normalise(word[ids] + kind[0] + position[pad + 1 :][:length], "embeddings")
        unseen, layers = (ids == pad)[:, None, None] * -1e4, self._config["num_hidden_layers"]
        for n in range(layers):
            # Only the first token is read in the end.
            wanted = state[:, :1] if n == layers - 1 else state
            state = self._layer(wanted, state, unseen, f"encoder.layer.{n}")
        pooled = self._dense(state[:, 0], "classifier.dense").float().tanh()
        last = (self.learned[f"classifier.out_proj.{part}"] for part in ("weight", "bias"))
        return functional.linear(pooled, *last)[:, 0]

    def _layer(
        self, state: torch.Tensor, seen: torch.Tensor, unseen: torch.Tensor, name: str
    ) -> torch.Tensor:
        query, key, value = (
            self._dense(source, f"{name}.attention.self.{part}")
            .unflatten(-1, (self._config["num_attention_heads"], -1))
            .transpose(1, 2)
            .float()
            for source, part in ((state, "query"), (seen, "key"), (seen, "value"))
        )
        attention = (query @ key.mT / query.shape[-1] ** 0.5 + unseen).softmax(-1)
        attended = (attention @ value).bfloat16().transpose(1, 2).flatten(2)
        attended = self._dense(attended, f"{name}.attention.output.dense")
        state = self._normalise(state + attended, f"{name}.attention.output")
        wide = functional.gelu(self._dense(state, f"{name}.intermediate.dense"))
        return self._normalise(state + self._dense(wide, f"{name}.output.dense"), f"{name}.output")

    def _dense(self, source: torch.Tensor, name: str) -> torch.Tensor:
        result = functional.linear(source, *self._weight_and_bias(name))
        if f"{name}.weight.up" not in self.learned:
            return result
        down, up = (self.learned[f"{name}.weight.{part}"].bfloat16() for part in ("down", "up"))
        return result + functional.linear(functional.linear(source, down), up)

    def _normalise(self, state: torch.Tensor, name: str) -> torch.Tensor:
        scale, shift = self._weight_and_bias(f"{name}.LayerNorm")
        return functional.layer_norm(
            state, scale.shape, scale, shift, self._config["layer_norm_eps"]
        )

    def _weight_and_bias(self, name: str) -> tuple[torch.Tensor, torch.Tensor]:
        return self._fixed[f"{name}.weight"], self._fixed[f"{name}.bias"]
