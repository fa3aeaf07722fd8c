"""What a search passed over, which the reply must own up to."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Omissions:
    # By property, how many stored values could not be compared with the one asked for.
    uncompared: dict[str, int] = field(default_factory=dict)
    # The ids of the hedged, dated or disputed claims that were not followed.
    unfollowed: set[str] = field(default_factory=set)
    # The ids of the places that are named as lying in one of several namesakes.
    unplaced: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.uncompared or self.unfollowed or self.unplaced)

    def add(self, other: "Omissions") -> None:
        self.uncompared |= other.uncompared
        self.unfollowed |= other.unfollowed
        self.unplaced |= other.unplaced
