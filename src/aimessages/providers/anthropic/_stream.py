"""The events of Anthropic's Messages API as UI chunks."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import uuid4

from ..._adapters.anthropic.replay import is_tool_item
from ..._adapters.prompt import read_prompt
from ..._core.boundary import read_field
from ..._core.fields import not_none
from ..._core.options import require_type
from .._shared.request import ModelMessages
from .._shared.stream import Event, Metadata, StreamOptions, Translator
from ._citations import Document, citable_files, document_source, text_citation
from ._tool_stream import ToolBlocks

# `messages.stream` adds these to the API's events, and they repeat what a delta said.
_ECHOES = ("text", "citation", "thinking", "signature", "input_json", "compaction")


@dataclass(slots=True)
class _OpenBlock:
    start: Event
    citations: list[Event] = field(default_factory=list)


class MessagesTranslator(Translator):
    def __init__(self, model_messages: ModelMessages, options: StreamOptions) -> None:
        super().__init__(options)
        require_type("model_messages", model_messages, list | tuple, "a list of model messages")
        self._prompt = list(model_messages)
        self._message: Event | None = None
        self._blocks: dict[str, _OpenBlock | None] = {}
        """By index. A block that has no translation is None."""
        self._stop_reason: str | None = None
        self._tokens: dict[str, Any] = {}
        self._web_citations: list[Event] = []
        self._has_search_hits = False
        self._tools = ToolBlocks(self)
        self._container: str | None = None

    @cached_property
    def _files(self) -> list[Document]:
        """Few replies cite, and the others need not read the chat again."""
        return citable_files(read_prompt(self._prompt, "anthropic") if self._prompt else [])

    def as_data(self, event: Any) -> Any:
        # An echo holds all the text so far, so reading each would take quadratic time.
        return {"type": "ping"} if read_field(event, "type") in _ECHOES else super().as_data(event)

    def read(self, event: Event) -> None:
        match event["type"]:
            case "message_start":
                self._start_message(event["message"])
            case "content_block_start":
                self._start_block(str(event["index"]), event["content_block"])
            case "content_block_delta":
                self._extend_block(str(event["index"]), event["delta"])
            case "content_block_stop":
                self._stop_block(str(event["index"]))
            case "message_delta":
                self._note_ending(event["delta"])
                self._count_tokens(event.get("usage"))
            case "message_stop":
                self._stop_message()
            case "error":
                self.fail(event["error"]["message"])
            case kind if kind != "ping":
                self.skip("event", kind)

    def _start_message(self, message: Event) -> None:
        if self._message is not None:
            if message.get("id") != self._message.get("id"):
                self.fail("The model began another reply before the first was complete.")
            return
        self._message, self.ending = message, None
        self.model_id = message.get("model")
        self._note_ending(message)
        self._count_tokens(message.get("usage"))
        for index, block in enumerate(message.get("content") or ()):
            self._start_block(str(index), block)
            self._stop_block(str(index))

    def _note_ending(self, fields: Event) -> None:
        self._stop_reason = fields.get("stop_reason")
        self._container = (fields.get("container") or {}).get("id") or self._container
        explanation = (fields.get("stop_details") or {}).get("explanation")
        if explanation and isinstance(explanation, str):
            self.notices.warn((self._index,), "refusal", explanation)

    def _stop_message(self) -> None:
        # Search hits are sources already. Without any, the pages cited come from an earlier turn.
        for citation in () if self._has_search_hits else self._web_citations:
            text, index = citation["cited_text"], citation["encrypted_index"]
            self._url_source(citation, {"citedText": text, "encryptedIndex": index})
        self.stop("anthropic", self._stop_reason)
        self._tools.end(self._container)
        self._message, self._web_citations = None, []

    def _count_tokens(self, usage: Event | None) -> None:
        if not usage:
            return
        tokens = self._tokens = self._tokens | not_none(**usage)
        # The totals omit a compaction. After a fallback they are those of the model that answered.
        rounds = tokens.get("iterations", ())
        billed = [each for each in rounds if each["type"] in ("compaction", "message")]
        if not billed or any(each["type"] == "fallback_message" for each in rounds):
            billed = [tokens]
        cached = tokens.get("cache_read_input_tokens", 0)
        written = tokens.get("cache_creation_input_tokens", 0)
        fresh = sum(each.get("input_tokens", 0) for each in billed)
        self.count(
            inputTokens=fresh + cached + written,
            outputTokens=sum(each.get("output_tokens", 0) for each in billed),
            cachedInputTokens=cached,
            cacheWriteTokens=written,
            reasoningTokens=tokens.get("output_tokens_details", {}).get("thinking_tokens"),
        )

    def _start_block(self, index: str, block: Event) -> None:
        self._blocks[index] = _OpenBlock(block)
        match kind := block["type"]:
            case "text":
                self.open("text", index)
            case "compaction":
                self.open("text", index, _compaction(block))
            case "thinking":
                self.open("reasoning", index, _signed(block))
            case "redacted_thinking":
                self.open("reasoning", index, {"anthropic": {"redactedData": block["data"]}})
            case "fallback":
                models = {"type": kind, "from": block["from"], "to": block["to"]}
                self.emit(
                    "custom", kind="anthropic.fallback", providerMetadata={"anthropic": models}
                )
                self.model_id = block["to"].get("model")
            case _ if is_tool_item(block):
                self._tools.start(index, block)
                self._note_sources(block)
            case _:
                self._blocks[index] = None
                self.skip("block", kind)
        self._write_opening_text(index, block)

    def _write_opening_text(self, index: str, block: Event) -> None:
        match block:
            case {"type": "text", "text": text} if text:
                self.write("text", index, text)
            case {"type": "compaction", "content": text, "signature": str()} if text:
                self.write("text", index, text)
            case {"type": "thinking", "thinking": text} if text:
                self.write("reasoning", index, text)

    def _extend_block(self, index: str, delta: Event) -> None:
        block = self._blocks[index]
        if block is None:
            return
        match delta["type"]:
            case "text_delta":
                self.write("text", index, delta["text"])
            case "compaction_delta":
                metadata = None
                if sealed := delta.get("encrypted_content"):
                    metadata = _compaction({**block.start, "encrypted_content": sealed})
                self.write("text", index, delta.get("content") or "", metadata)
            case "thinking_delta":
                self.write("reasoning", index, delta["thinking"])
            case "signature_delta":
                if block.start["type"] == "thinking":
                    self.write("reasoning", index, "", _signed(delta))
            case "input_json_delta":
                if text := delta["partial_json"]:
                    self._tools.extend(index, text)
            case "citations_delta":
                self._cite(block, delta["citation"])
            case kind:
                self.skip("delta", kind)

    def _cite(self, block: _OpenBlock, citation: Event) -> None:
        if not citation.keys() & {"url", "source", "document_index"}:
            self.skip("citation", citation["type"])
            return
        block.citations.append(citation)
        if citation["type"] == "web_search_result_location":
            self._web_citations.append(citation)
        elif source := document_source(citation, self._files):
            self.emit("source-document", sourceId=uuid4().hex, **source)

    def _stop_block(self, index: str) -> None:
        block = self._blocks.pop(index, None)
        if block is None:
            return
        self._tools.stop(index)
        if block.citations:
            metadata: Any = {"anthropic": {"citations": block.citations}}
            citations = [text_citation(citation, self._files) for citation in block.citations]
            self.close("text", index, metadata, citations=citations)
        else:
            self.close("text", index)
            self.close("reasoning", index)

    def _note_sources(self, block: Event) -> None:
        match block:
            case {"type": "web_search_tool_result", "content": list(hits)}:
                for hit in hits:
                    self._has_search_hits = True
                    self._url_source(hit, {"pageAge": hit.get("page_age")})
            case {"content": {"type": "web_fetch_result", "url": url, "content": page}}:
                self._files.append(Document(page["source"]["media_type"], page.get("title") or url))

    def _url_source(self, page: Event, details: Event) -> None:
        source = {"sourceId": uuid4().hex, "url": page["url"], "title": page.get("title")}
        self.emit("source-url", **source, providerMetadata={"anthropic": details})


def _signed(fields: Event) -> Metadata:
    return {"anthropic": {"signature": fields["signature"]}} if fields.get("signature") else None


def _compaction(block: Event) -> Metadata:
    fields = not_none(
        type="compaction",
        signature=block.get("signature"),
        encryptedContent=block.get("encrypted_content"),
        toolChanges=block.get("tool_changes"),
    )
    return {"anthropic": fields}
