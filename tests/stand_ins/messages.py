"""Reading Discord's components as a user sees them."""

import re

BUTTON, MENU, TEXT = 2, 3, 10


def components(tree):
    for component in tree:
        yield component
        yield from components(component.get("components", ()))
        if "component" in component:
            yield component["component"]


def raw_text(tree):
    return "\n".join(part["content"] for part in components(tree) if part["type"] == TEXT)


def unescaped(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).replace("\u200b", "")


def payload(message):
    """The components of a message, or of an interaction's answer."""
    message = getattr(message, "response", message)
    return [part if isinstance(part, dict) else part.to_dict() for part in message.components]


def text(message):
    raw = raw_text(payload(message))
    assert len(raw) <= 4_000
    return unescaped(raw)


def controls(message, kind=BUTTON):
    """A message's buttons by label, or its menus by placeholder."""
    return {
        part.get("label") or part["placeholder"]: part for part in components(payload(message)) if part["type"] == kind
    }


def boxes(shown):
    """What each box of an open form holds."""
    parts = components(shown.modal["components"])
    return {part["custom_id"]: part.get("value", "") for part in parts if "custom_id" in part}


def told(result):
    """What an interaction told its user alone."""
    (message,) = [each for each in [result.response, *result.followups] if each and each.ephemeral]
    return text(message)


async def files(message):
    message = getattr(message, "response", message)
    return {file.filename: await file.read() for file in message.attachments}
