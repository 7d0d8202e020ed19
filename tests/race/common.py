"""What `run` and `budgets` share: the binary, its timer, and tables."""

import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE: Path = Path(__file__).resolve().parent
ROOT: Path = HERE.parent.parent
# So slowly that both sides draw the same picture.
TURNING: list[str] = ["--set", "turntable.turns=camera", "--set", "turntable.seconds=3600"]


def parser(description: str | None) -> argparse.ArgumentParser:
    options: argparse.ArgumentParser = argparse.ArgumentParser(description=description)
    options.add_argument("binary", nargs="?", type=Path, help="default: build with --release")
    options.add_argument("--rounds", type=int, default=5, help="turns for each side (5)")
    options.add_argument("--frames", type=int, default=60, help="timed frames in a turn (60)")
    return options


def output(*command: object, cwd: Path | None = None) -> str:
    """What a command printed. Ends the script if it fails."""
    words: list[str] = [str(word) for word in command]
    try:
        return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{words[0]}: {error}")


def find_binary(given: Path | None) -> Path:
    if given:
        return given.resolve()
    built: str = output("cargo", "build", "--release", "--message-format=json-render-diagnostics", cwd=ROOT)
    return next(Path(path) for line in built.splitlines() if (path := json.loads(line).get("executable")))


def frame_ms(binary: Path, frames: int, *scene: object) -> float:
    return json.loads(output(binary, "bench", *scene, "--size", "1280x720", "--frames", frames, "--json"))["median_ms"]


def hardware(binary: Path) -> str:
    driver: dict[str, Any] = json.loads(output(binary, "info"))
    lines: list[str] = Path("/proc/cpuinfo").read_text().splitlines()
    models: list[str] = [line for line in lines if line.startswith("model name")]
    processor: str = models[0].split(": ")[1] if models else platform.machine()
    return f"{len(os.sched_getaffinity(0))} cores of {processor}; {driver['renderer']}, {driver['version']}; 1280x720"


def comparison(turns: list[tuple[float, float]]) -> list[str]:
    """Each side's median, and the ratio of the first to the second, taken turn by turn since times drift."""
    ratios: list[float] = [first / second for first, second in turns]
    medians: list[str] = [f"{statistics.median(side):.1f}" for side in zip(*turns)]
    return [*medians, f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
