"""PCG32 (XSH RR 64/32), seeded as `rand_pcg::Pcg32::new(seed, stream)` is."""

SEEDS = (0, 2**63 - 1)
"""The seeds that the tasks accept."""

MULTIPLIER = 6364136223846793005
MASK_64 = 2**64 - 1
MASK_32 = 2**32 - 1


class Pcg32:
    def __init__(self, seed: int, stream: int) -> None:
        self._increment = (stream << 1 | 1) & MASK_64
        self._state = (seed + self._increment) & MASK_64
        self.output()

    def output(self) -> int:
        """The next 32 bits."""
        state = self._state
        self._state = (state * MULTIPLIER + self._increment) & MASK_64
        bits = ((state >> 18 ^ state) >> 27) & MASK_32
        rotation = state >> 59
        return (bits >> rotation | bits << (32 - rotation)) & MASK_32

    def draw(self, low: int, high: int) -> int:
        """A value from low to high inclusive, skipping the outputs that would favour small ones."""
        span = high - low + 1
        while (output := self.output()) < 2**32 % span:
            pass
        return low + output % span
