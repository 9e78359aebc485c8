"""What every to_request shares from its options to its last check."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from aimessages_types import wire

from ..._adapters.attachments import Attachments, UnsupportedFiles
from ..._adapters.notices import Notices, OnWarning
from ..._adapters.order import pair_results
from ..._adapters.prompt import PromptMessage, ToolCall, read_turns
from ..._adapters.stop_reasons import Api
from ..._core.boundary import as_json
from ..._core.errors import InvalidJSONError, InvalidOptionError, Path
from ..._core.options import require_type
from ..._core.surrogates import well_formed
from ..._json.walk import containers, is_plain, mapped, members
from .families import needs_of
from .passes import tool_content_as_text, with_sound_calls
from .tool_schemas import Tool, accepted_tool, read_tools

if TYPE_CHECKING:
    from ... import models

ModelMessages: TypeAlias = Sequence["Mapping[str, Any] | models.ModelMessage"]
Request: TypeAlias = dict[str, Any]
Tools: TypeAlias = Mapping[str, Any]
"""Tools by name, in any form that `AppSchema(tools=)` takes."""


class Draft:
    """One request in the making: what its model needs, and where its warnings go."""

    def __init__(
        self,
        api: Api,
        model_messages: ModelMessages,
        model: str,
        unsupported_files: UnsupportedFiles,
        on_warning: OnWarning | None,
    ) -> None:
        require_type("model", model, str, "a string")
        self.model = model
        self.needs = needs_of(api, model)
        self.notices = Notices(on_warning)
        self.attachments = Attachments(unsupported_files, self.notices)
        self.messages = as_json(model_messages)
        self.usual_calls: list[ToolCall] | None = None
        """The calls, once read, if the chat is of the usual kind that most passes can skip."""

    def read(self, provider: str, *, has_tools: bool = True) -> list[PromptMessage]:
        turns, self.usual_calls = read_turns(self.messages, provider)
        if self.needs.calls_need_tools and not has_tools:
            self.usual_calls = None
            tool_content_as_text(turns, self.notices)
        return turns

    def paired(
        self, turns: list[PromptMessage], is_own: Callable[[ToolCall], bool]
    ) -> list[PromptMessage]:
        if self.usual_calls is not None:
            return turns
        return pair_results(turns, self.notices, is_own, joins_replies=self.needs.joins_replies)

    def with_sound_calls(self, paired: list[PromptMessage]) -> list[PromptMessage]:
        return with_sound_calls(paired, self.needs, self.notices, self.usual_calls)

    def tools(self, tools: Tools | None, taken: Sequence[object] = ()) -> list[Tool]:
        """Those to declare. One whose name a provider's tool has `taken` runs that one's calls."""
        offered = [tool for tool in read_tools(tools) if tool.name not in taken]
        needs = self.needs
        if offered and needs.no_tools:
            message = f"{self.model} takes no tools in Chat Completions: use openai_responses"
            raise InvalidOptionError(message)
        if needs.most_tools and len(offered) > needs.most_tools:
            message = f"{self.model} takes at most {needs.most_tools} tools, not {len(offered)}"
            raise InvalidOptionError(message)
        if needs.doubtful_tools and len(offered) > needs.doubtful_tools:
            message = f"the API may refuse more than {needs.doubtful_tools} tools"
            self.notices.warn(("tools",), "over-limit", message)
        return [accepted_tool(tool, needs, self.notices) for tool in offered]

    def finished(self, request: Request, *, takes_bytes: bool = False) -> Request:
        return as_encodable(request, self.notices, self.messages, takes_bytes=takes_bytes)


def search_settings(web_search: bool | Mapping[str, Any]) -> Mapping[str, Any] | None:
    """None where search is off. An empty mapping turns it on."""
    require_type("web_search", web_search, bool | Mapping | None, "True, False or a mapping")
    if isinstance(web_search, Mapping):
        return web_search
    return {} if web_search else None


def require_definitions(provider_tools: Sequence[Mapping[str, Any]]) -> None:
    require_type("provider_tools", provider_tools, list | tuple, "a list of tool definitions")
    for definition in provider_tools:
        require_type("each of provider_tools", definition, Mapping, "a mapping")


def as_encodable(
    request: Request,
    notices: Notices,
    messages: Sequence[wire.ModelMessage] = (),
    *,
    takes_bytes: bool = False,
) -> Request:
    """Make sure that a client can write the request, which it does as UTF-8."""
    if is_plain(request, takes_bytes=takes_bytes):
        return request
    default = _skip_bytes if takes_bytes else None
    try:
        try:
            json.dumps(
                request, ensure_ascii=False, allow_nan=False, check_circular=False, default=default
            ).encode()
        except UnicodeEncodeError:
            message = "replaced half of a cut character with U+FFFD"
            notices.warn(_first_cut_text(messages), "lone-surrogate", message)
            return dict(mapped(request, lambda v: well_formed(v) if isinstance(v, str) else v))
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidJSONError(f"the request cannot be written as JSON: {error}") from None
    return request


def _first_cut_text(messages: Sequence[wire.ModelMessage]) -> Path:
    """Empty if it is not in the messages, but in a tool or an option."""
    for keys, container in containers(messages):
        for key, value in members(container):
            if isinstance(value, str) and well_formed(value) != value:
                return (*keys, key)
    return ()


def _skip_bytes(value: object) -> None:
    if not isinstance(value, bytes):
        raise TypeError(f"a {type(value).__name__} is not a JSON value")
