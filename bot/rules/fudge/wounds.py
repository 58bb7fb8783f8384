"""F7: wound boxes."""

from msgspec import Struct
from msgspec.structs import replace


class Boxes(Struct, frozen=True, array_like=True):
    size: int
    checks: int = 0
    doubles: int = 0
    down: bool = False

    @property
    def open(self) -> int:
        return self.size - self.checks - self.doubles

    @property
    def severity(self) -> tuple[int, int]:
        return self.doubles, self.checks

    def hurt(self, damage: int, *, mook: bool = False) -> "Boxes":
        """Check boxes; damage that does not fit becomes one serious wound instead."""
        if damage <= self.open:
            after = replace(self, checks=self.checks + damage)
        elif self.doubles < self.size:
            after = replace(self, checks=0, doubles=self.doubles + 1)
        else:
            after = replace(self, down=True)
        return replace(after, down=True) if mook and not after.open else after

    def mended(self, *, mook: bool = False) -> "Boxes":
        """Up, with one double fewer. A mook cannot stand without an open box, so it may lose a check."""
        after = Boxes(self.size, self.checks, max(0, self.doubles - 1))
        return replace(after, checks=after.checks - 1) if mook and not after.open else after

    def resized(self, size: int) -> "Boxes":
        doubles = min(self.doubles, size)
        return Boxes(size, min(self.checks, size - doubles), doubles, self.down)

    def penalty(self, ignores: int, pain: int) -> int:
        return -max(0, self.doubles - ignores) * pain
