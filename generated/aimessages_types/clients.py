# Written by `make generate` from schemas/. Do not edit.

"""What each release of the SDK's client accepts in a stream."""

from typing import NamedTuple, TypeAlias

Since: TypeAlias = tuple[tuple[int, int, int], ...]
"""For each major version, the first release that is known to have a feature.

Majors after the last one have it throughout. If there is none, every client has it.
"""


class EnumSupport(NamedTuple):
    """`fallback` stands in for a retired value, and for a later one that a client lacks."""

    later: dict[str, Since]
    retired: tuple[str, ...]
    fallback: str


class ChunkSupport(NamedTuple):
    """A stream changes its meaning if an essential chunk is left out."""

    since: Since
    essential: bool
    fields: dict[str, Since]
    enums: dict[str, EnumSupport]


TRAITS: dict[str, Since] = {
    "ignores-unknown-keys": ((5, 0, 299), (6, 0, 347), (7, 1, 5)),
    "reads-null-constructor": ((5, 0, 299), (6, 0, 347), (7, 0, 0)),
    "infers-dynamic": ((6, 0, 0),),
    "keeps-parts-open": ((7, 1, 5),),
}

CHUNKS: dict[str, ChunkSupport] = {
    "text-start": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "id": (), "providerMetadata": ()},
        enums={},
    ),
    "text-delta": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "id": (), "delta": (), "providerMetadata": ()},
        enums={},
    ),
    "text-end": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "id": (), "citations": ((7, 1, 5),), "providerMetadata": ()},
        enums={},
    ),
    "reasoning-start": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "id": (), "providerMetadata": ()},
        enums={},
    ),
    "reasoning-delta": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "id": (), "delta": (), "providerMetadata": ()},
        enums={},
    ),
    "reasoning-end": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "id": (), "providerMetadata": ()},
        enums={},
    ),
    "custom": ChunkSupport(
        since=((7, 0, 0),),
        essential=False,
        fields={"type": (), "kind": (), "providerMetadata": ()},
        enums={},
    ),
    "source-url": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "sourceId": (), "url": (), "title": (), "providerMetadata": ()},
        enums={},
    ),
    "source-document": ChunkSupport(
        since=(),
        essential=False,
        fields={
            "type": (),
            "sourceId": (),
            "mediaType": (),
            "title": (),
            "filename": (),
            "providerMetadata": (),
        },
        enums={},
    ),
    "file": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "url": (), "mediaType": (), "providerMetadata": ()},
        enums={},
    ),
    "reasoning-file": ChunkSupport(
        since=((7, 0, 0),),
        essential=False,
        fields={"type": (), "url": (), "mediaType": (), "providerMetadata": ()},
        enums={},
    ),
    "steering-message": ChunkSupport(
        since=((7, 1, 5),),
        essential=False,
        fields={"type": (), "id": (), "parts": ()},
        enums={},
    ),
    "tool-input-start": ChunkSupport(
        since=(),
        essential=False,
        fields={
            "type": (),
            "toolName": (),
            "toolCallId": (),
            "title": ((6, 0, 0),),
            "inputEncoding": ((6, 0, 347), (7, 1, 5)),
            "providerExecuted": (),
            "providerMetadata": ((6, 0, 347), (7, 0, 0)),
            "toolMetadata": ((6, 0, 347), (7, 0, 0)),
            "dynamic": (),
        },
        enums={},
    ),
    "tool-input-delta": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "toolCallId": (), "inputTextDelta": ()},
        enums={},
    ),
    "tool-input-available": ChunkSupport(
        since=(),
        essential=False,
        fields={
            "type": (),
            "toolName": (),
            "input": (),
            "toolCallId": (),
            "title": ((6, 0, 0),),
            "providerExecuted": (),
            "providerMetadata": (),
            "toolMetadata": ((6, 0, 347), (7, 0, 0)),
            "dynamic": (),
        },
        enums={},
    ),
    "tool-input-error": ChunkSupport(
        since=((5, 0, 299), (6, 0, 0)),
        essential=False,
        fields={
            "type": (),
            "toolName": (),
            "input": (),
            "errorText": (),
            "toolCallId": (),
            "title": ((6, 0, 0),),
            "providerExecuted": (),
            "providerMetadata": (),
            "toolMetadata": ((6, 0, 347), (7, 0, 0)),
            "dynamic": (),
        },
        enums={},
    ),
    "tool-approval-request": ChunkSupport(
        since=((6, 0, 0),),
        essential=True,
        fields={
            "type": (),
            "approvalId": (),
            "toolCallId": (),
            "approvalDescriptor": ((6, 0, 347), (7, 1, 5)),
            "inputSchemaInput": ((6, 0, 347), (7, 1, 5)),
            "reason": ((7, 1, 5),),
            "isAutomatic": ((7, 0, 0),),
            "signature": ((6, 0, 347), (7, 0, 0)),
        },
        enums={},
    ),
    "tool-approval-response": ChunkSupport(
        since=((7, 0, 0),),
        essential=True,
        fields={
            "type": (),
            "approvalId": (),
            "approved": (),
            "reason": (),
            "providerExecuted": (),
            "providerMetadata": (),
        },
        enums={},
    ),
    "tool-output-available": ChunkSupport(
        since=(),
        essential=False,
        fields={
            "type": (),
            "output": (),
            "toolCallId": (),
            "preliminary": ((5, 0, 299), (6, 0, 0)),
            "providerExecuted": (),
            "providerMetadata": ((6, 0, 347), (7, 0, 0)),
            "toolMetadata": ((6, 0, 347), (7, 0, 0)),
            "dynamic": (),
        },
        enums={},
    ),
    "tool-output-error": ChunkSupport(
        since=(),
        essential=False,
        fields={
            "type": (),
            "errorText": (),
            "toolCallId": (),
            "providerExecuted": (),
            "providerMetadata": ((6, 0, 347), (7, 0, 0)),
            "toolMetadata": ((6, 0, 347), (7, 0, 0)),
            "dynamic": (),
        },
        enums={},
    ),
    "tool-output-denied": ChunkSupport(
        since=((6, 0, 0),),
        essential=False,
        fields={"type": (), "toolCallId": ()},
        enums={},
    ),
    "start": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "messageId": (), "messageMetadata": ()},
        enums={},
    ),
    "finish": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "finishReason": ((5, 0, 299), (6, 0, 0)), "messageMetadata": ()},
        enums={
            "finishReason": EnumSupport({"interrupted": ((7, 1, 5),)}, ("unknown",), "other"),
        },
    ),
    "abort": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "reason": ((6, 0, 347), (7, 0, 0))},
        enums={},
    ),
    "error": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "errorText": ()},
        enums={},
    ),
    "message-metadata": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "messageMetadata": ()},
        enums={},
    ),
    "start-step": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": ()},
        enums={},
    ),
    "finish-step": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": ()},
        enums={},
    ),
    "reset-step": ChunkSupport(
        since=((7, 1, 5),),
        essential=True,
        fields={"type": ()},
        enums={},
    ),
}

CHUNKS_BY_PREFIX: dict[str, ChunkSupport] = {
    "data-": ChunkSupport(
        since=(),
        essential=False,
        fields={"type": (), "data": (), "id": (), "transient": ()},
        enums={},
    ),
}
