"""The rules of repair, by name and in the order in which they run."""

from collections.abc import Callable

from . import _duplicates, _empty, _files, _names, _reasoning, _steps, _unfinished
from ._draft import Draft

NULL_FIELD = "null-field"
"""Runs as a message is read, because all other rules work on valid messages."""

EMPTY_MESSAGE = "empty-message"

RULES: dict[str, Callable[[Draft], None]] = {
    "file-url": _files.mend_file_urls,
    "duplicate-message": _duplicates.remove_continued_messages,
    "empty-text": _empty.remove_empty_text,
    EMPTY_MESSAGE: _empty.fill_empty_messages,
    "empty-name": _names.fill_empty_names,
    "empty-id": _names.fill_empty_ids,
    "missing-step-start": _steps.restore_step_starts,
    "duplicate-call": _duplicates.merge_duplicate_calls,
    "shared-call-id": _names.separate_call_ids,
    "shared-approval-id": _names.separate_approval_ids,
    "missing-result": _unfinished.end_calls_without_result,
    "unanswered-approval": _unfinished.end_unanswered_approvals,
    "unrun-approval": _unfinished.end_unrun_approvals,
    "truncated-reasoning": _reasoning.unsign_truncated_reasoning,
    "orphaned-reasoning": _reasoning.unlink_orphaned_reasoning,
}
