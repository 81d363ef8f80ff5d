"""A model's files, from a folder or from the Hugging Face hub."""

import hashlib
import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from app.domain.errors import SetupError
from app.settings import DEFAULT_EMBEDDING_MODEL, DEFAULT_ENTAILMENT_MODEL

_WEIGHTS = {
    "int8": ("onnx/model_quantized.onnx", "model_quantized.onnx"),
    "fp32": ("onnx/model.onnx", "model.onnx"),
}
_CONFIGS = (
    "tokenizer.json",
    "config.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
)
# The shipped weights were fitted to these revisions.
_REVISIONS = {
    DEFAULT_EMBEDDING_MODEL: "751bff37182d3f1213fa05d7196b954e230abad9",
    DEFAULT_ENTAILMENT_MODEL: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
}
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class ModelFiles:
    folder: Path
    weights: Path
    precision: str
    """What was asked for. It decides how safetensors are assembled."""

    def config(self, name: str) -> dict[str, Any]:
        file = self.folder / name
        return json.loads(file.read_bytes()) if file.exists() else {}

    def digest(self) -> str:
        """Tells one set of weights from another that was saved under the same name."""
        with self.weights.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:8]


def find_model(
    source: str, precision: str, cache_dir: Path, *, download: bool, to_adapt: bool = False
) -> ModelFiles:
    """`source` is a folder or a hub name. A model that was fetched once needs no network."""
    exports = [] if to_adapt else [*_WEIGHTS[precision], *_WEIGHTS["fp32"], *_WEIGHTS["int8"]]
    preferred = [*exports, "model.safetensors"]
    folder = Path(source).expanduser()
    if not folder.is_dir():
        if not _HUB_NAME.fullmatch(source):
            raise SetupError(
                f"The model {source!r} is neither a folder nor a name on the Hugging Face hub.",
                f"Give an existing folder, or a name such as {DEFAULT_EMBEDDING_MODEL}.",
            )
        folder = cache_dir / "models" / f"{source.replace('/', '--')}--{precision}"
        if download and not folder.exists():
            cache_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(cache_dir / "models.lock"):
                if not folder.exists():
                    _download(source, preferred, folder)
    weights = next((folder / name for name in preferred if (folder / name).exists()), None)
    if weights is None or not (folder / "tokenizer.json").exists():
        raise _unusable(source)
    return ModelFiles(folder, weights, precision)


def find_tokenizer(source: str, cache_dir: Path) -> Path:
    """`source` is a tokenizer.json, a folder with one, or a hub name."""
    if (path := Path(source).expanduser()).exists():
        return path / "tokenizer.json" if path.is_dir() else path
    folder = cache_dir / "models" / f"{source.replace('/', '--')}--tokenizer"
    if not (folder / "tokenizer.json").exists():
        from huggingface_hub import hf_hub_download

        try:
            hf_hub_download(source, "tokenizer.json", local_dir=folder)
        except Exception as error:
            raise SetupError(
                f"The tokenizer {source} could not be downloaded: {type(error).__name__}",
                "Check RECOLLECT_TOKENIZER, and that huggingface.co can be reached.",
            ) from None
    return folder / "tokenizer.json"


def _download(name: str, preferred: list[str], folder: Path) -> None:
    from huggingface_hub import hf_hub_download, model_info

    print(f"Downloading the model {name}, once…", file=sys.stderr)
    partial = folder.with_name(f"{folder.name}.partial")
    try:
        info = model_info(name, revision=_REVISIONS.get(name), timeout=30)
        present = {file.rfilename for file in info.siblings or ()}
        weights = next((file for file in preferred if file in present), None)
        if weights is None or "tokenizer.json" not in present:
            raise _unusable(name)
        for file in (*_CONFIGS, weights, f"{weights}_data"):
            if file in present:
                hf_hub_download(name, file, revision=info.sha, local_dir=partial)
    except SetupError:
        raise
    except Exception as error:
        raise SetupError(
            f"The model {name} could not be downloaded: {str(error).partition(chr(10))[0]}",
            "Check its name, and that huggingface.co can be reached (HTTPS_PROXY and HF_TOKEN are "
            "honoured), and run this again. Or name a folder that holds the model. "
            "RECOLLECT_EMBEDDING_MODEL=none runs on keywords alone.",
        ) from None
    partial.rename(folder)


def _unusable(source: str) -> SetupError:
    return SetupError(
        f"The model {source} has no tokenizer.json, or no model.onnx or model.safetensors.",
        f"Choose a model that has them, such as {DEFAULT_EMBEDDING_MODEL}.",
    )
