"""Translated and paraphrased reuse. The extra's packages are imported only when it is used."""

from importlib.util import find_spec

from textspur.outcome import TextspurError

_PACKAGES = ("faiss", "huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
MISSING = 'The deep pass needs the extra deep: pip install ".[deep]"'


def is_installed() -> bool:
    return all(map(find_spec, _PACKAGES))


def require() -> None:
    if not is_installed():
        raise TextspurError(MISSING)
