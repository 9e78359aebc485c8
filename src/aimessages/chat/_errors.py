"""The errors of this package."""

from collections.abc import Sequence

from .._core.errors import AIMessagesError, Issue, shorten
from .._json.text import escape_surrogates
from ..stream._internal import logger


class ChatError(AIMessagesError):
    """A request is refused. Its text is a sentence that a page can show."""

    def __init__(self, status_code: int, code: str, sentence: str) -> None:
        super().__init__(status_code, code, sentence)
        self.status_code = status_code
        """The HTTP status to answer with."""
        self.code = code
        """The kind of refusal, for programs."""

    def __str__(self) -> str:
        return str(self.args[2])


class StoreFormatError(AIMessagesError):
    """The tables were written by a later release."""


class ToolError(AIMessagesError):
    """Raise this in a tool to give its text, unmasked, to the model and the page."""


def not_found() -> ChatError:
    return ChatError(404, "not-found", "There is no such chat.")


def out_of_date() -> ChatError:
    sentence = "This chat has gone on since the page loaded it. Reload the page."
    return ChatError(409, "out-of-date", sentence)


def other_branch() -> ChatError:
    sentence = "This page shows messages that an edit or a regeneration has replaced. Reload it."
    return ChatError(409, "other-branch", sentence)


def behind() -> ChatError:
    sentence = "This chat has a newer question that the page does not show. Reload the page."
    return ChatError(409, "out-of-date", sentence)


def unsaved_edit() -> ChatError:
    sentence = "This page shows a question in a wording that was not saved. Reload the page."
    return ChatError(409, "out-of-date", sentence)


def missing_message() -> ChatError:
    sentence = "This chat has a message that the page does not show. Reload the page."
    return ChatError(409, "out-of-date", sentence)


def deleted() -> ChatError:
    return ChatError(409, "deleted", "This chat has been deleted. Reload the page to begin anew.")


def busy() -> ChatError:
    return ChatError(409, "busy", "A reply is still being written. Reload the page to see it.")


def too_large(issue: Issue) -> ChatError:
    logger.warning(
        "Refused a request: %s. A page that posts its whole chat also posts every file and tool "
        "result. Have it post only the last message, with prepareSendMessagesRequest.",
        issue.message,
    )
    sentence = (
        "This message, with the chat before it, is too large to send. "
        "Send a smaller message, or start a new chat."
    )
    return ChatError(413, issue.code, sentence)


def chat_full(chat_id: str, limit: str) -> ChatError:
    logger.warning(
        "Refused a request: the chat %.300r would pass the limit of %s. Keep large files and tool "
        "results outside the chat, and put a link or a summary in it.",
        chat_id,
        limit,
    )
    return ChatError(413, "chat-full", "This chat is too long to go on. Start a new chat.")


def refused(issues: Sequence[Issue], status_code: int = 422) -> ChatError:
    first = issues[0]
    if first.code == "out-of-date":
        return out_of_date()
    if (first.path, first.code) == ("/messages", "empty"):
        # A page that has loaded only a reply has nothing left when it regenerates that.
        return ChatError(status_code, first.code, "The page sent no message. Reload the page.")
    cause = escape_surrogates(shorten(first.message, 300))
    if cause[0].isupper():
        return ChatError(status_code, first.code, cause)
    place = str(Issue(first.path, "", "")).removesuffix(": ")
    sentence = f"The request was refused{place and f' at {place}'}: {cause.removesuffix('.')}."
    return ChatError(status_code, first.code, sentence)
