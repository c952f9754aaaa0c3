"""Read lists in XML: Magic Online's .dek, Cockatrice's .cod and OCTGN's .o8d."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from core.decklists.readers.builder import DecklistBuilder, check_row_count
from core.decklists.readers.card_finder import CardFinder
from core.decklists.zones import Zone, section_named
from core.errors import InputError

XML_START = re.compile(r"\s*<(?:\?xml|!|deck\b|cockatrice|html)", re.IGNORECASE)


def is_xml(text: str) -> bool:
    return bool(XML_START.match(text))


def read_xml(text: str, finder: CardFinder) -> DecklistBuilder:
    check_row_count(text.count("<") // 2)
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        line, _ = error.position
        line += text.removesuffix(text.lstrip()).count("\n")  # The parser did not see the blank lines on top.
        raise InputError(f"The XML is broken or cut off at line {line}. Export the file again.") from None
    except DefusedXmlException:
        raise InputError("The XML defines entities, which no decklist does. Export the file again.") from None
    builder = DecklistBuilder(finder, root.findtext("deckname") or "")
    for number, (zone, card) in enumerate(_cards(root), start=1):
        count = card.get("quantity") or card.get("number") or card.get("qty", "")
        builder.add_written(zone, card.get("name", ""), count, f"Card {number}")
    return builder


def _cards(root: Element) -> list[tuple[Zone, dict[str, str]]]:
    """Return each card's zone and attributes. Magic Online marks the card, and the others the element around it."""
    cards = []
    for parent in root.iter():
        zone = section_named(parent.get("name", "")) or Zone.MAIN
        for element in parent:
            if element.tag.rpartition("}")[2].casefold() in ("card", "cards"):
                card = {key.casefold(): value for key, value in element.attrib.items()}
                card.setdefault("name", (element.text or "").strip())
                in_side = card.get("sideboard", "").strip().casefold() in ("true", "1")
                cards.append((Zone.SIDE if in_side else zone, card))
    return cards
