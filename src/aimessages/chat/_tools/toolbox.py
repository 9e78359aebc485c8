"""The tools of a loop: how the model hears of them and their results, and which calls fit."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from aimessages_types import wire

from ..._app import AppSchema
from ..._app.values import describe_problem
from ..._convert.steps import RETIRED_TEXT
from ..._convert.to_model_messages import ConvertDataPart, convert_to_model_messages
from ..._core.errors import pointer
from ..._core.fields import changed
from ..._core.issues import describe_value
from ..._core.options import require_type, wrong_option
from ..._core.parts import ToolPart, tool_name
from ..._core.states import CALLED, SUCCEEDED
from ..._json.text import dumps
from ..._json.walk import copied
from ...history._internal import NO_TEXT, repaired
from ...stream._internal import logger
from .._errors import ToolError
from .calls import error_text
from .tool import Tool, unfit_input

CallChunk: TypeAlias = (
    wire.ToolInputStartChunk | wire.ToolInputAvailableChunk | wire.ToolInputErrorChunk
)

_PLACEHOLDER: wire.TextPart = {"type": "text", "text": NO_TEXT}
# A call notes under this provider's name whether the model heard its raw result. `toolMetadata`
# would not do, since it is neither sent nor stored for an older page.
_MARK = "aimessages"
_RAW, _THROUGH_HOOK = {"modelOutput": "raw"}, {"modelOutput": "to_model_output"}
# The model reads this.
_WITHHELD = "Tool output omitted because it can no longer be shown."
_UNREADABLE = "A part of this message is omitted because it could not be read."


class Toolbox:
    def __init__(self, tools: Mapping[str, object] | None) -> None:
        require_type("tools", tools, Mapping | None, "a mapping by name")
        self._tools: dict[str, Tool] = {}
        for name, tool in (tools or {}).items():
            if not isinstance(tool, Tool):
                raise wrong_option(f"the tool {describe_value(name)}", "a Tool", tool)
            self._tools[name] = tool
        self._app = AppSchema(tools=self._tools)
        self.described = self._app.tools
        """The tools, ready for `to_request`."""
        for described in self.described.values():
            described.pop("outputSchema", None)
            if hook := described.get("to_model_output"):
                described["to_model_output"] = partial(_output_or_error, hook)
        self.client_tools = frozenset(name for name, t in self._tools.items() if t.run is None)
        self.dynamic_tools = frozenset(name for name, t in self._tools.items() if t.dynamic)
        self.server_tools = frozenset(self._tools) - self.client_tools

    def prompt(
        self, chat: Sequence[wire.UIMessage], convert_data_part: ConvertDataPart | None = None
    ) -> list[wire.ModelMessage]:
        """The chat as the model may hear it, whichever tools are active."""
        # Guarded before the repair, which may move a result to where it looks like other text.
        safe = repaired(chat, self._guard)
        convert = partial(_part_or_note, convert_data_part) if convert_data_part else None
        prompt = convert_to_model_messages(safe, tools=self.described, convert_data_part=convert)
        # The repair takes a question of only data parts for empty, but they may now have text.
        for content in (m["content"] for m in prompt if convert and m["role"] == "user"):
            if isinstance(content, list) and len(content) > 1 and content[-1] == _PLACEHOLDER:
                content.pop()
        return prompt

    def _guard(self, call: ToolPart) -> None:
        """Take off the call's mark, and a result that may need a hook that this loop lacks."""
        mark = None
        if "callProviderMetadata" in call:
            metadata = dict(call.pop("callProviderMetadata"))
            mark = metadata.pop(_MARK, None)
            if metadata:
                call["callProviderMetadata"] = metadata
        tool = self._tools.get(tool_name(call))
        # A call from an import, another kind of reply or release 0.2.0 has no mark.
        is_raw = mark == _RAW if mark else tool or call.get("providerExecuted")
        if call["state"] == SUCCEEDED and not (is_raw or (tool and tool.to_model_output)):
            call["output"] = _WITHHELD if tool else RETIRED_TEXT

    def checked_call(
        self,
        chunk: wire.ToolInputAvailableChunk,
        earlier: Sequence[CallChunk],
        active: Collection[str],
    ) -> CallChunk:
        """A model's `tool-input-available` as it is stored, or as an error if it cannot run.

        `earlier` are the step's call chunks so far, whose provider metadata this one replaces.
        """
        try:
            tool, _ = self.tool_and_input(chunk["toolName"], chunk["input"], active)
        except Exception as error:
            return changed(chunk, type="tool-input-error", errorText=error_text(error))
        metadata: wire.ProviderMetadata = {}
        for other in (*earlier, chunk):
            if other.get("toolCallId") == chunk.get("toolCallId"):
                metadata = other.get("providerMetadata") or metadata
        mark = _THROUGH_HOOK if tool.to_model_output else _RAW
        chunk = {**chunk, "providerMetadata": {**metadata, _MARK: dict(mark)}}
        # Only with this field can a replay of a denied call be exact and not fire onToolCall.
        return {**chunk, "providerExecuted": False} if tool.needs_approval else chunk

    def tool_and_input(
        self, name: str, value: object, active: Collection[str]
    ) -> tuple[Tool, object]:
        """The tool, and the input as its functions take it. Raises `ToolError`."""
        if (tool := self._tools.get(name)) is None:
            raise ToolError(f"There is no tool {describe_value(name)}.")
        if name not in active:
            raise ToolError(f"The tool {describe_value(name)} is not available, so it was not run.")
        part = {"type": f"tool-{name}", "state": CALLED, "input": value}
        if problems := self._app._rules.part_problems(part):
            raise unfit_input(pointer(problems[0].path[1:]), describe_problem(problems[0]))
        return tool, tool._parse(value)

    def output_problem(self, name: str, output: object) -> str | None:
        part = {"type": f"tool-{name}", "state": SUCCEEDED, "output": output}
        for problem in self._app._rules.part_problems(part):
            return f"{name}{pointer(problem.path)}: {describe_problem(problem)}"
        return None


def as_system_text(described: Mapping[str, Mapping[str, object]]) -> list[wire.ModelMessage]:
    """The descriptions in a form whose tokens `fit_messages` counts and never drops."""
    without_hooks = {
        name: {key: value for key, value in tool.items() if not callable(value)}
        for name, tool in described.items()
    }
    return [
        {"role": "system", "content": dumps([name, tool], ensure_ascii=False)}
        for name, tool in without_hooks.items()
    ]


def _part_or_note(convert: ConvertDataPart, part: wire.DataUIPart) -> Any:
    """The part is stored user input, so an exception would fail every later turn too."""
    try:
        return convert(copied(part))
    except Exception:
        logger.exception("convert_data_part failed")
        return {"type": "text", "text": _UNREADABLE}


def _output_or_error(
    to_model_output: Callable[..., wire.ToolResultOutput], **arguments: Any
) -> wire.ToolResultOutput:
    """The result is stored, so an exception would fail every later turn of the chat too."""
    try:
        return to_model_output(**arguments)
    except Exception as error:
        return {"type": "error-text", "value": error_text(error)}
