"""Where a pretrained model's files are. A download is anonymous, and happens once."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from textspur.outcome import TextspurError


def model_folder(name: str, only: list[str] | None = None, ignore: list[str] | None = None) -> Path:
    """`name` is a folder, or a repository on huggingface.co, of which the matching files come."""
    if Path(name).is_dir():
        return Path(name)
    try:
        from huggingface_hub import constants, snapshot_download
    except ImportError:
        raise TextspurError('Models need the deep extra: pip install ".[deep]"') from None
    # Or the client would add what else is installed and running, and the token of any login.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    download = partial(
        snapshot_download, name, allow_patterns=only, ignore_patterns=ignore, token=False
    )
    try:
        # A copy at hand is not renewed: other weights would outdate all that these have made.
        with suppress(FileNotFoundError):
            return Path(download(local_files_only=True))
        return Path(download())
    except (OSError, ValueError) as error:
        raise TextspurError(
            f"The model {name} is no folder, and huggingface.co did not give it "
            f"({type(error).__name__}). Put it in a folder and name that in the settings."
        ) from None
