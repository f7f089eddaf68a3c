"""Feed each parser changed copies of sound files. Anything but a result or a refusal is a fault."""

import argparse
import logging
import random
import resource
import tempfile
import time
import traceback
from pathlib import Path

from tests.faults.mutations import mutated
from tests.faults.parsers import PARSERS, cpu_limit, samples

_HANG_SECONDS, _MEMORY_BYTES = 5, 3 << 30


def fuzz(name: str, sound: list[bytes], seed: int, seconds: float, out: Path) -> int:
    """Returns the number of different faults. The first input for each stays in `out`."""
    chance, parse, faults = random.Random(f"{seed} {name}"), PARSERS[name][0], set()
    deadline, cases = time.process_time() + seconds, 0
    while time.process_time() < deadline:
        cases += 1
        # It is written first, in case it ends this process.
        case = out / f"{name}-{seed}-{cases}"
        case.write_bytes(data := mutated(chance.choice(sound), chance))
        try:
            with cpu_limit(_HANG_SECONDS):
                parse(data)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # a panic in Rust is no Exception
            frames = traceback.extract_tb(error.__traceback__)
            last = ([one for one in frames if "textspur" in one.filename] or frames)[-1]
            fault = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
            if fault not in faults:
                faults.add(fault)
                print(f"  {case}: {fault}", flush=True)
                continue
        case.unlink()
    print(f"{name}: {cases:,} inputs, {len(faults)} faults", flush=True)
    return len(faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, help="gets the inputs that show a fault")
    parser.add_argument("--only", nargs="+", choices=PARSERS, default=list(PARSERS))
    parser.add_argument("--seconds", type=float, default=30, help="of CPU, for each parser")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--samples", type=Path, help="a folder with more files, such as *.doc")
    arguments = parser.parse_args()
    out = arguments.out or Path(tempfile.mkdtemp(prefix="textspur-faults-"))
    out.mkdir(parents=True, exist_ok=True)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    logging.disable()
    faults = 0
    for name in arguments.only:
        paths = sorted(arguments.samples.rglob(f"*.{name}")) if arguments.samples else []
        sound = samples(name) + [one.read_bytes() for one in paths if one.stat().st_size < 100_000]
        faults += fuzz(name, sound, arguments.seed, arguments.seconds, out)
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
