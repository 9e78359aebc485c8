"""The steps that come before every provider's own: check, simplify and join the messages."""

from typing import Any, Literal, NoReturn, TypeAlias, assert_never, final

from msgspec import Struct

from aimessages_types import wire

from .._convert.steps import DENIED_TEXT
from .._core.boundary import as_json, read_field
from .._core.errors import InvalidJSONError, Path
from .._core.issues import describe_value
from .._core.validation import require_valid
from .._json.javascript import stringify
from .._json.text import dumps
from .._json.walk import copied, is_plain, merge_into
from .files import File, read_file
from .notices import refuse

# What JavaScript trims, which is not quite what Python does.
JAVASCRIPT_SPACE = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)

_NO_OPTIONS: wire.ProviderOptions = {}  # Shared, since options are only ever read or replaced.


# A long chat has thousands of these, and a Struct is built several times faster than a dataclass.
# Hot loops ask `type(part) is`, since its metaclass slows `isinstance`. None is part of a cycle.
@final
class Text(Struct, gc=False):
    text: str
    options: wire.ProviderOptions
    path: Path


@final
class Reasoning(Struct, gc=False):
    text: str
    options: wire.ProviderOptions
    path: Path


@final
class Custom(Struct, gc=False):
    """Content for one provider. As an item of a tool result it has no kind."""

    kind: str | None
    options: wire.ProviderOptions
    path: Path


@final
class ToolCall(Struct, gc=False):
    call_id: str
    name: str
    input: Any
    """An empty object where the call had none."""
    provider_executed: bool
    options: wire.ProviderOptions
    path: Path


@final
class ToolResult(Struct, gc=False):
    call_id: str
    name: str
    kind: Literal["text", "json", "error-text", "error-json", "execution-denied", "content"]
    value: Any
    """For a denial, the reason or None. For content, a list of Text, File and Custom."""
    output_options: wire.ProviderOptions
    options: wire.ProviderOptions
    path: Path

    def as_text(self) -> str:
        """Any result but content, as the string that most APIs take."""
        if self.kind == "json" or self.kind == "error-json":
            return stringify(self.value)
        return DENIED_TEXT if self.value is None else str(self.value)


@final
class ApprovalResponse(Struct, gc=False):
    """The answer about a call that the provider runs. Other approvals are not its concern."""

    approval_id: str
    approved: bool
    reason: str | None
    options: wire.ProviderOptions
    path: Path
    call_id: str | None = None
    """None where the prompt lacks the request for this approval."""


Part: TypeAlias = Text | Reasoning | File | Custom | ToolCall | ToolResult | ApprovalResponse


@final
class PromptMessage(Struct, gc=False):
    """A message. A system message has one Text, and tool messages in a row are one turn."""

    role: Literal["system", "user", "assistant", "tool"]
    parts: list[Part]
    options: wire.ProviderOptions
    path: Path

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts if isinstance(part, Text))


def read_prompt(model_messages: object, provider: str) -> list[PromptMessage]:
    """`provider` is the name under which a bare file id is filed."""
    return read_turns(as_json(model_messages), provider)[0]


def read_turns(
    messages: list[wire.ModelMessage], provider: str
) -> tuple[list[PromptMessage], list[ToolCall] | None]:
    """The turns, and their calls if the chat is of the usual kind: see `_usual_calls`."""
    require_valid("model-messages", messages)
    turns: list[PromptMessage] = []
    for index, message in enumerate(messages):
        role, parts = message["role"], _read_content(message, index, provider)
        turn = PromptMessage(role, parts, message.get("providerOptions", _NO_OPTIONS), (index,))
        if role == "tool" and turns and turns[-1].role == "tool":
            _join(turns[-1], turn)
        else:
            turns.append(turn)
    calls = usual = _usual_calls(turns)
    if calls is None:
        calls, answers = _answered_calls(turns)
        _link_approvals(answers, messages)
    _require_json_input(calls)
    return [turn for turn in turns if turn.parts or turn.role != "tool"], usual


def _read_content(message: wire.ModelMessage, at: int, provider: str) -> list[Part]:
    content = message["content"]
    if isinstance(content, str):
        return [Text(content, {}, (at, "content"))]
    parts: list[Part] = []
    for index, part in enumerate(content):
        path = (at, "content", index)
        match part["type"]:
            case "text":
                if part["text"] or (message["role"] == "assistant" and "providerOptions" in part):
                    parts.append(Text(part["text"], part.get("providerOptions", _NO_OPTIONS), path))
            case "tool-call":
                given: object = part.get("input", {})
                call_id, name = part["toolCallId"], part["toolName"]
                executed = part.get("providerExecuted", False)
                options = part.get("providerOptions", _NO_OPTIONS)
                parts.append(ToolCall(call_id, name, given, executed, options, path))
            case "tool-result":
                parts.append(_read_result(part, path, provider))
            case "reasoning":
                parts.append(
                    Reasoning(part["text"], part.get("providerOptions", _NO_OPTIONS), path)
                )
            case "tool-approval-request":
                pass
            case "tool-approval-response":
                if part.get("providerExecuted"):
                    answer = part["approvalId"], part["approved"], part.get("reason")
                    parts.append(ApprovalResponse(*answer, {}, path))
            case _:
                parts.append(_read_item(part, path, provider))
    return parts


def _read_item(
    item: wire.UserContentPart | wire.ReasoningFilePart | wire.CustomPart | wire.ToolOutputItem,
    path: Path,
    provider: str,
) -> Text | Custom | File:
    match item["type"]:
        case "text":
            return Text(item["text"], item.get("providerOptions", _NO_OPTIONS), path)
        case "custom":
            return Custom(read_field(item, "kind"), item.get("providerOptions", _NO_OPTIONS), path)
        case _:  # mypy names this line for a new item, since read_file takes only today's files.
            return read_file(item, path, provider)


def _read_result(part: wire.ToolResultPart, path: Path, provider: str) -> ToolResult:
    output = part["output"]
    match output["type"]:
        case "json" | "text" | "error-text" | "error-json":
            value, own_options = output["value"], output.get("providerOptions", _NO_OPTIONS)
        case "execution-denied":
            value, own_options = output.get("reason"), output.get("providerOptions", _NO_OPTIONS)
        case "content":
            items = enumerate(output["value"])
            value = [_read_item(item, (*path, "output", "value", n), provider) for n, item in items]
            own_options = _NO_OPTIONS
        case _:
            assert_never(output)
    options = part.get("providerOptions", _NO_OPTIONS)
    return ToolResult(
        part["toolCallId"], part["toolName"], output["type"], value, own_options, options, path
    )


def _join(earlier: PromptMessage, later: PromptMessage) -> None:
    """Options such as a cache marker belong to the end of their message, so they move there."""
    if earlier.parts:
        last = earlier.parts[-1]
        last.options = _merged(earlier.options, last.options)
        earlier.options = later.options
    else:
        earlier.options = _merged(earlier.options, later.options)
    earlier.parts += later.parts


def _merged(base: wire.ProviderOptions, overrides: wire.ProviderOptions) -> Any:
    # The base belongs to the caller, and merging would change it.
    return merge_into(copied(base), overrides) if base else overrides


def _link_approvals(answers: list[ApprovalResponse], messages: list[Any]) -> None:
    call_ids = {
        part["approvalId"]: part["toolCallId"]
        for message in messages
        if isinstance(message["content"], list)
        for part in message["content"]
        if part["type"] == "tool-approval-request"
    }
    for answer in answers:
        answer.call_id = call_ids.get(answer.approval_id)


def _require_json_input(calls: list[ToolCall]) -> None:
    """The schema lets a call's input be anything, and in Python that includes bytes."""
    if is_plain([call.input for call in calls]):
        return
    for call in calls:
        try:
            dumps(call.input)
        except InvalidJSONError as error:
            refuse((*call.path, "input"), "not-json", f"give the input as JSON ({error})")


def _usual_calls(turns: list[PromptMessage]) -> list[ToolCall] | None:
    """The calls, if no provider ran one and the next turn answers a turn's calls in their order."""
    calls: list[ToolCall] = []
    answered = 0
    for turn in turns:
        if turn.role == "tool":
            for part in turn.parts:
                if type(part) is not ToolResult or answered == len(calls):
                    return None
                if part.call_id != calls[answered].call_id or part.name != calls[answered].name:
                    return None
                answered += 1
        elif answered < len(calls):
            return None
        elif turn.role == "assistant":
            for part in turn.parts:
                if type(part) is ToolCall and not part.provider_executed:
                    calls.append(part)
                elif type(part) is ToolCall or type(part) is ToolResult:
                    return None
    return calls if answered == len(calls) else None


def _answered_calls(turns: list[PromptMessage]) -> tuple[list[ToolCall], list[ApprovalResponse]]:
    """Every call and every approval. Refuses an application's call that has no result."""
    calls: list[ToolCall] = []
    answers: list[ApprovalResponse] = []
    waiting: dict[str, ToolCall] = {}
    for turn in turns:
        if turn.role == "assistant":
            for part in turn.parts:
                if isinstance(part, ToolCall):
                    calls.append(part)
                    if not part.provider_executed:
                        waiting[part.call_id] = part
        elif turn.role == "tool":
            for part in turn.parts:
                if isinstance(part, ToolResult):
                    waiting.pop(part.call_id, None)
                elif isinstance(part, ApprovalResponse):
                    answers.append(part)
        elif waiting:
            break
    for call in waiting.values():
        refuse_unanswered(call)
    return calls, answers


def refuse_unanswered(call: ToolCall) -> NoReturn:
    message = (
        f"the call of {describe_value(call.name)} has no result: run the tool, or close the "
        "call with aimessages.history.repair before you convert the chat"
    )
    refuse(call.path, "missing-tool-result", message)
