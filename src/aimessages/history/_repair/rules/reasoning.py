"""Stops providers from replaying reasoning that they would refuse. Its text stays on the page."""

from typing import Any

from aimessages_types import wire

from ...._core.boundary import read_field
from ...._core.parts import is_tool_part
from ...._core.states import FAILED
from ..chat import ITEM_PROVIDERS, STEP_OPENERS, WorkingChat, edit, identities, is_content

_ITEM_KEYS = ("itemId", "reasoningEncryptedContent")


def unsign_truncated_reasoning(chat: WorkingChat) -> None:
    for reply in chat.unusual_replies():
        unlinked = []
        for part in reply["parts"]:
            is_cut = part["type"] == "reasoning" and part.get("state") == "streaming"
            if is_cut and part.get("providerMetadata"):
                if item_id(part):
                    unlinked.append(part)
                edit(part, "providerMetadata", state="done")
                sentence = "Removed the signature and other provider data of cut-off reasoning."
                chat.report(part, sentence, "providerMetadata")
        if unlinked:
            _unlink_dependents(chat, reply, identities(unlinked))


def unlink_orphaned_reasoning(chat: WorkingChat) -> None:
    for reply in chat.replies_with_linked_reasoning:
        if orphans := _orphans(reply):
            for part in orphans:
                unlink(part)
                sentence = "Removed the item id of reasoning whose following item is missing."
                chat.report(part, sentence, "providerMetadata")
            _unlink_dependents(chat, reply, identities(orphans))


def item_id(part: wire.UIMessagePart) -> object:
    """The id under which OpenAI's Responses API knows a call, a text or reasoning."""
    metadata: Any = part.get(_metadata_key(part), {})
    for provider in ITEM_PROVIDERS:
        if provider in metadata and (found := metadata[provider].get("itemId")):
            return found
    return None


def unlink(part: wire.UIMessagePart) -> None:
    """Have the part sent by its content, and not as a reference to a stored item."""
    while item_id(part):  # A failed call can have one in each of two fields.
        key = _metadata_key(part)
        metadata = dict(read_field(part, key))
        for name in metadata.keys() & ITEM_PROVIDERS:
            metadata[name] = {k: v for k, v in metadata[name].items() if k not in _ITEM_KEYS}
            if not metadata[name]:
                del metadata[name]
        if metadata:
            edit(part, **{key: metadata})
        else:
            edit(part, key)


def _metadata_key(part: wire.UIMessagePart) -> str:
    if not is_tool_part(part):
        return "providerMetadata"
    # Conversion gives a failed call the metadata of its result, if it has none of its own.
    borrows = part["state"] == FAILED and "callProviderMetadata" not in part
    return "resultProviderMetadata" if borrows else "callProviderMetadata"


def _orphans(reply: wire.UIMessage) -> list[wire.UIMessagePart]:
    orphans = []
    sequel = None
    for part in reversed(reply["parts"]):
        if part["type"] == "reasoning":
            # A call is known by its call id, so it needs no item id.
            if not (sequel and (is_tool_part(sequel) or item_id(sequel))) and item_id(part):
                orphans.append(part)
        elif part["type"] in STEP_OPENERS:
            sequel = None
        elif is_content(part):
            sequel = part
    return orphans[::-1]


def _unlink_dependents(chat: WorkingChat, reply: wire.UIMessage, unlinked: set[int]) -> None:
    """OpenAI also refuses an item that comes without the reasoning that led to it."""
    is_dependent = False
    for part in reply["parts"]:
        if part["type"] == "reasoning":
            is_dependent = id(part) in unlinked or (is_dependent and not item_id(part))
        elif is_dependent and _can_go_by_content(part) and item_id(part):
            sentence = "Removed the item id of a part whose reasoning cannot be replayed."
            chat.report(part, sentence, _metadata_key(part))
            unlink(part)


def _can_go_by_content(part: wire.UIMessagePart) -> bool:
    return part["type"] == "text" or (is_tool_part(part) and not part.get("providerExecuted"))
