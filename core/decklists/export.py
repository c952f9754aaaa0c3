"""Lists as text that Arena, Moxfield and Archidekt import."""

from collections.abc import Mapping

from core.decklists.decklist import Decklist


def to_text(decklist: Decklist) -> str:
    zones = {"Commander": dict.fromkeys(decklist.commanders, 1), "Deck": decklist.main, "Sideboard": decklist.side}
    about = [f"About\nName {decklist.name}\n"] if decklist.name else []
    return "\n".join(about + [f"{heading}\n{collection_text(cards)}" for heading, cards in zones.items() if cards])


def collection_text(counts: Mapping[str, int]) -> str:
    return "".join(f"{count} {name}\n" for name, count in counts.items())
