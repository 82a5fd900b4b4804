"""Numbers as colours: the colour maps, and what `imshow` and `scatter` make of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.figures.refusals import refusal
from lib.arrays import Floats

MAPS = {  # evenly spaced colours of each, enough to give the rest to within 0.05
    "viridis": "440154 48186a 472d7b 424086 3b528b 33638d 2c728e 26828e 21918c 1fa088 28ae80 "
    "3fbc73 5ec962 84d44b addc30 d8e219 fde725",
    "plasma": "0d0887 4c02a1 7e03a8 aa2395 cc4778 e66c5c f89540 fdc527 f0f921",
    "inferno": "000004 0b0724 210c4a 3d0965 57106e 71196e 8a226a a32c61 bc3754 d24644 e45a31 "
    "f1731d f98e09 fcac11 f9cb35 f2ea69 fcffa4",
    "magma": "000004 1d1147 51127c 832681 b73779 e75263 fc8961 fec488 fcfdbf",
    "coolwarm": "3b4cc0 4e68d8 6282ea 779af7 8db0fe a3c2fe b9d0f9 ccd9ed dddcdc ecd3c5 f5c4ac "
    "f7b093 f4987a eb7d62 dd5f4b ca3b37 b40426",
    "bwr": "0000ff ffffff ff0000",
    "seismic": "00004c 0000ff ffffff ff0000 800000",
    "RdBu": "67001f 960f27 bb2a34 d25849 e58368 f5ac8b fbceb7 fbe6da f6f7f7 deebf2 c0dceb 98c8e0 "
    "68abd0 3e8cbf 2870b1 15508d 053061",
    "gray": "000000 ffffff",
    "binary": "ffffff 000000",
    "Greys": "ffffff d9d9d9 959595 515151 000000",
    "Blues": "f7fbff deebf7 c6dbef 9dcae1 6aaed6 4191c6 2070b4 08509b 08306b",
    "Reds": "fff5f0 fee0d2 fcbba1 fc9272 fb694a ee3a2c ca181d a30f15 67000d",
    "Greens": "f7fcf5 e5f5e0 c7e9c0 a0d99b 73c476 40aa5d 228a44 006c2c 00441b",
    "hot": "0b0000 5f0000 b30000 ff0800 ff5c00 ffb000 ffff07 ffff85 ffffff",
}


@dataclass(frozen=True)
class ColourMap:
    """Gives red, green, blue and opacity for a fraction, or for a whole number below 256."""

    name: str

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or self.name.removesuffix("_r") not in MAPS:
            raise ValueError(refusal(f"the colour map {self.name!r} (they have {', '.join(MAPS)})"))

    def __call__(self, given: ArrayLike) -> Any:
        places = np.asarray(given)
        places = places / 255 if places.dtype.kind in "iu" else places.astype(float)
        stops = [list(bytes.fromhex(stop)) for stop in MAPS[self.name.removesuffix("_r")].split()]
        parts = np.transpose(stops[::-1] if self.name.endswith("_r") else stops) / 255
        mixed = [np.interp(places, np.linspace(0, 1, len(stops)), part) for part in parts]
        found = np.nan_to_num(np.stack([*mixed, ~np.isnan(places)], axis=-1))
        return found if places.ndim else tuple(found.tolist())


def get_cmap(name: str | ColourMap | None = None) -> ColourMap:
    return name if isinstance(name, ColourMap) else ColourMap("viridis" if name is None else name)


class Shading:
    """Some numbers, and the `limits` between which a colour map is stretched over them."""

    def __init__(self, values: Floats, cmap: Any, vmin: float | None, vmax: float | None) -> None:
        self.values = np.where(np.isfinite(values), values, np.nan)
        self.cmap = get_cmap(cmap)
        finite = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
        low = float(finite.min() if vmin is None else vmin)
        high = float(finite.max() if vmax is None else vmax)
        if low > high:
            raise ValueError(f"vmin must be at most vmax, not {low} against {high}")
        self.limits = low, high

    def open(self) -> None:
        """Make room round a single value, as a colour bar does."""
        low, high = self.limits
        if low == high:
            room = 0.1 * (abs(low) or 1)
            self.limits = low - room, high + room

    def colours(self) -> Floats:
        low, high = self.limits
        places = (self.values - low) / (high - low) if high > low else 0 * self.values
        return np.asarray(self.cmap(places))
