#!/usr/bin/env python3
"""Write the two panoramas of these scenes: a room with lamps and a window, and a sunlit yard. Needs numpy."""

from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 256, 128
# The mean of the logarithm, at which mirrorpool shows a panorama as it is.
KEY = 0.2

azimuth, elevation = np.meshgrid((np.arange(WIDTH) + 0.5) / WIDTH * 360 - 180, 90 - (np.arange(HEIGHT) + 0.5) / HEIGHT * 180)


def paint(sky: np.ndarray, middle: tuple[float, float], half_size: tuple[float, float], color: tuple[float, ...]) -> None:
    aside = abs((azimuth - middle[0] + 180) % 360 - 180)
    sky[(aside < half_size[0]) & (abs(elevation - middle[1]) < half_size[1])] = color


def room() -> np.ndarray:
    sky = np.where(elevation[..., None] > -20, (0.3, 0.27, 0.22), (0.14, 0.08, 0.04))
    paint(sky, (0, 90), (180, 45), (0.5, 0.5, 0.48))
    paint(sky, (70, 12), (22, 20), (4, 4.6, 5.5))
    paint(sky, (-110, 5), (12, 25), (0.04, 0.1, 0.16))
    paint(sky, (170, 10), (15, 9), (0.4, 0.08, 0.05))
    paint(sky, (-140, 55), (3, 2), (180, 150, 100))
    return sky


def yard() -> np.ndarray:
    height = np.clip(elevation / 90, 0, 1)[..., None]
    sky = np.where(elevation[..., None] > 0, (1 - height) * (0.7, 0.8, 0.95) + height * (0.2, 0.35, 0.8), (0.16, 0.13, 0.1))
    paint(sky, (20, 10), (40, 10), (0.45, 0.22, 0.12))
    paint(sky, (-80, 14), (14, 14), (0.03, 0.08, 0.02))
    paint(sky, (130, 40), (1.5, 1.5), (1300, 1150, 900))
    return sky


def save(sky: np.ndarray, name: str) -> None:
    """As a Radiance picture without compression: three bytes and their shared exponent."""
    weights = np.cos(np.radians(elevation))
    sky = sky * KEY / np.exp(np.average(np.log(sky @ (0.2126, 0.7152, 0.0722)), weights=weights))
    exponent = np.frexp(sky.max(axis=-1, keepdims=True))[1]
    pixels = np.concatenate([np.ldexp(sky, 8 - exponent), exponent + 128], axis=-1).astype(np.uint8)
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {HEIGHT} +X {WIDTH}\n"
    Path(__file__).with_name(name).write_bytes(header.encode() + pixels.tobytes())


save(room(), "room.hdr")
save(yard(), "yard.hdr")
