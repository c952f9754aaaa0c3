"""Deckhand fetches no link that a user gives, so a link gets advice on how to export the list."""

import re

LINK = re.compile(r"(?:https?://|\bwww\.|\b[a-z]{3,20}\.(?:com|net|gg|org)/)\S+", re.IGNORECASE)
HOW_TO_EXPORT = {
    "moxfield": "On Moxfield, choose More, then Export, then Copy for Arena",
    "archidekt": "On Archidekt, choose Extras, then Export deck, then Copy",
    "mtggoldfish": "On MTGGoldfish, choose Download",
    "tappedout": "On TappedOut, choose Download / Export, then Text",
    "deckstats": "On Deckstats, choose Download / Export",
    "edhrec": "On EDHREC, copy the deck to the clipboard",
}


def link_refusal(link: str) -> str:
    """Return the message for a link, which says how to export a list from that site."""
    how = next((how for site, how in HOW_TO_EXPORT.items() if site in link.casefold()), "Export the list as text")
    return f"Deckhand does not open links. {how}, and paste the text."
