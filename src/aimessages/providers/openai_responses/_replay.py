"""Gives the model's output back to the Responses API: by id where it is stored, else in full."""

from typing import assert_never

from ..._adapters.files import File
from ..._adapters.notices import Notices
from ..._adapters.openai.general import kept_item
from ..._adapters.openai.hosted import MCP_PREFIX, hosted_item
from ..._adapters.openai.options import Item, string_option
from ..._adapters.prompt import (
    ApprovalResponse,
    Custom,
    Part,
    PromptMessage,
    Reasoning,
    Text,
    ToolCall,
    ToolResult,
)
from ..._core.fields import not_none
from ..._core.issues import describe_value
from ._content import Calls
from ._mcp import Approval, is_mcp_result, mcp_item, read_approvals


class Replay:
    def __init__(
        self,
        turns: list[PromptMessage],
        notices: Notices,
        calls: Calls,
        *,
        stored: bool,
        reasons: bool,
    ) -> None:
        self.items: list[Item] = []
        self._notices = notices
        self._calls = calls
        self._stored = stored
        self._reasons = reasons
        self._approvals = read_approvals(turns)
        self._answered: set[str] = set()
        self._sent_ids: set[str] = set()
        """The API refuses an id that is repeated."""
        self._thoughts: dict[object, tuple[Item, Reasoning]] = {}
        """Reasoning that waits for the item that it led to."""
        self.provider_calls: dict[str, ToolCall] = {}
        # The rest is about the current message.
        self._has_reasoning = False
        self._text_ids: set[str] = set()

    def add_reply(self, turn: PromptMessage) -> None:
        self._has_reasoning = False
        self._text_ids.clear()
        for part in turn.parts:  # Not `match`, whose class patterns are several times slower.
            if type(part) is Text:
                self._add_text(part)
            elif type(part) is Reasoning:
                self._add_reasoning(part)
            elif type(part) is ToolCall and not part.provider_executed:
                self.provider_calls.pop(part.call_id, None)
                self._add(self._calls.call_item(part, self._sent_ids))
            elif type(part) is ToolCall:
                self._add_provider_call(part, turn)
            elif type(part) is ToolResult:
                self._add_provider_result(part)
            elif isinstance(part, Custom) and part.kind == "openai.compaction":
                self._add_compaction(part)
            elif isinstance(part, Custom | File | ApprovalResponse):
                what = "custom content" if isinstance(part, Custom) else "a file"
                self._notices.left_out(part.path, f"{what} in an assistant message")
            else:
                assert_never(part)

    def end_reply(self) -> None:
        for _, part in self._thoughts.values():
            self._notices.left_out(part.path, "reasoning without the item that followed it")
        self._thoughts.clear()

    def add_answer(self, answer: ApprovalResponse) -> None:
        if answer.approval_id in self._answered:
            return
        self._answered.add(answer.approval_id)
        approval = self._approvals.get(answer.call_id or "")
        if approval and approval.would_run_again:
            why = "an approval whose call has no result, since OpenAI would run the call now"
            self._notices.left_out(answer.path, why)
        elif not self._add_request(answer.approval_id, approval):
            why = "an approval of an unknown server's call, which store=False cannot send"
            self._notices.left_out(answer.path, why)
        else:
            response = {"type": "mcp_approval_response", "approval_request_id": answer.approval_id}
            self._add({**response, "approve": answer.approved})
            if approval and approval.result and approval.result.call_id == answer.call_id:
                self._add_hosted(approval.call, approval.result)

    def _add(self, item: Item) -> None:
        if self._thoughts:
            self._add_thoughts()
        self.items.append(item)

    def _add_once(self, item: Item, part: Part) -> None:
        if "id" not in item or str(item["id"]) not in self._sent_ids:
            self._add(item)
            self._sent_ids.add(str(item.get("id")))
        else:
            self._leave_out(part, "an item whose id was sent before")

    def _leave_out(self, part: Part, what_and_why: str) -> None:
        if self._stored:  # OpenAI knows which item followed the reasoning that it has stored.
            self.end_reply()
        self._notices.left_out(part.path, what_and_why)

    def _add_thoughts(self) -> None:
        for item, part in self._thoughts.values():
            if item["type"] == "reasoning" and "encrypted_content" not in item:
                why = "reasoning without encrypted content, which store=False needs"
                self._notices.left_out(part.path, why)
                continue
            self.items.append(item)
            if "id" in item:
                self._has_reasoning = True
                self._sent_ids.add(item["id"])
        self._thoughts.clear()

    def _add_text(self, part: Text) -> None:
        item_id = string_option(part, "itemId")
        if self._stored and (item_id is not None or self._thoughts):
            if item_id in self._text_ids:  # Several parts can come from one item.
                return
            # The API refuses the id of a reasoning model's text without the reasoning before it.
            is_led_to = not self._reasons or self._has_reasoning or self._has_stored_thought()
            if item_id is not None and is_led_to and item_id not in self._sent_ids:
                self._text_ids.add(item_id)
                self._add_once(_reference(item_id), part)
                return
            if self._has_stored_thought():
                self.end_reply()
        item = {"role": "assistant", "content": part.text}
        phase = string_option(part, "phase")
        self._add(item if phase is None else {**item, "phase": phase})

    def _has_stored_thought(self) -> bool:
        return bool(self._thoughts) and any("id" in item for item, _ in self._thoughts.values())

    def _add_reasoning(self, part: Reasoning) -> None:
        item_id, encrypted = (
            string_option(part, "itemId"),
            string_option(part, "reasoningEncryptedContent"),
        )
        if item_id is None and encrypted is None:
            self._notices.left_out(part.path, "reasoning that is not from OpenAI's Responses API")
        elif item_id in self._sent_ids:
            self._notices.left_out(part.path, "reasoning whose id was sent before")
        elif item_id is not None and self._stored:
            self._thoughts.setdefault(item_id, (_reference(item_id), part))
        else:
            new = not_none(type="reasoning", id=item_id, summary=[])
            item, _ = self._thoughts.setdefault(item_id or part.path, (new, part))
            item.update(not_none(encrypted_content=encrypted))
            if part.text:
                item["summary"].append({"type": "summary_text", "text": part.text})

    def _add_provider_call(self, call: ToolCall, turn: PromptMessage) -> None:
        self.provider_calls[call.call_id] = call
        item_id, approval = string_option(call, "itemId"), self._approvals.get(call.call_id)
        if item := kept_item(call):
            self._add_kept(item, call)
        elif approval and approval.call is call:
            # Unless reasoning needs it here, the request goes with its answer.
            if self._thoughts and not approval.would_run_again:
                self._add_request(approval.answer.approval_id, approval)
        elif self._stored and item_id is not None:
            self._calls.hosted.add(call.call_id)
            self._add_once(_reference(item_id), call)
        elif not any(isinstance(p, ToolResult) and p.call_id == call.call_id for p in turn.parts):
            what = f"the provider's call of {describe_value(call.name)}, which has no result"
            self._leave_out(call, what)

    def _add_request(self, approval_id: str, approval: Approval | None) -> bool:
        if approval_id not in self._sent_ids:
            item = _reference(approval_id) if self._stored else approval and approval.request_item()
            if not item:
                return False
            self._sent_ids.add(approval_id)
            self._add(item)
        return True

    def _add_kept(self, item: Item, part: Part) -> None:
        call_id = item.get("call_id")
        if not item["type"].endswith("_output"):
            self._calls.hosted.add(str(call_id))
        elif call_id and str(call_id) not in self._calls.hosted:
            self._leave_out(part, "a result that answers no call before it")
            return
        self._add_once(item, part)

    def _add_provider_result(self, result: ToolResult) -> None:
        call, approval = self.provider_calls[result.call_id], self._approvals.get(result.call_id)
        if item := kept_item(result):
            self._add_kept(item, result)
        elif not (kept_item(call) or (approval and approval.call is call)):
            self._add_hosted(call, result)

    def _add_hosted(self, call: ToolCall, result: ToolResult) -> None:
        """One item stands for the call and its result."""
        referred = string_option(call, "itemId")
        item_id = string_option(result, "itemId") or referred or result.call_id
        what = f"the provider's call of {describe_value(result.name)} and its result"
        if self._stored and item_id == referred:
            return
        if _is_denial(result):
            self._leave_out(result, f"{what}: it was denied, so it never ran")
        elif call.name.startswith(MCP_PREFIX) and not is_mcp_result(result):
            self._leave_out(result, f"{what}: the server gave no answer")
        elif self._stored:
            self._add_once(_reference(item_id), result)
        elif is_mcp_result(result):
            approval = self._approvals.get(result.call_id)
            approval_id = approval.answer.approval_id if approval else None
            self._add_once(mcp_item(result, item_id, approval_id), result)
        elif item := hosted_item(
            call, result, item_id, string_option(result, "status") or "completed"
        ):
            self._add_once(item, result)
        else:
            self._leave_out(result, f"{what}: store=False needs the output that OpenAI gave")

    def _add_compaction(self, part: Custom) -> None:
        item_id, encrypted = string_option(part, "itemId"), string_option(part, "encryptedContent")
        if self._stored and item_id is not None:
            self._add_once(_reference(item_id), part)
        elif encrypted is None:
            self._leave_out(part, "a compaction without its encrypted content")
        else:
            item = not_none(type="compaction", id=item_id, encrypted_content=encrypted)
            self._add_once(item, part)


def _reference(item_id: str) -> Item:
    return {"type": "item_reference", "id": item_id}


def _is_denial(result: ToolResult) -> bool:
    if result.kind == "json" and isinstance(result.value, dict):
        return result.value.get("type") == "execution-denied"
    return result.kind == "execution-denied"
