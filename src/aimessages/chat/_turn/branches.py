"""Finds the branch that a page shows, since that is the one that the model must answer."""

from collections import Counter

from aimessages_types import wire

from ..._core.boundary import read_field
from ...history._internal import says_something_else, shows_more, unique_ids
from .._errors import ChatError, behind, missing_message, other_branch, out_of_date, unsaved_edit
from .._store.journal import Journal
from .._store.records import StoredChat, is_blank, mended
from .._store.tree import ROOT, Tree
from .intake import posted_messages


async def shown_branch(
    chat: StoredChat, body: wire.ChatRequest, branching: bool, journal: Journal
) -> StoredChat:
    """The chat as the request builds on it. That is `chat` itself if it is the current branch."""
    branch, sent = await _branch_of(chat, body, branching, journal), posted_messages(body)
    _require_same_question(branch, sent)
    _require_same_wording(branch, sent)
    _require_no_gap(branch, sent, branching)
    return branch


def _require_same_question(branch: StoredChat, sent: list[wire.UIMessage]) -> None:
    """A page may have resumed the reply to another question, or to another version of its own."""
    ours = branch.positions
    last = max((n for n, message in enumerate(sent) if message["id"] in ours), default=-1)
    shown = next((m for m in reversed(sent[: last + 1]) if m["role"] == "user"), None)
    if shown is None or shown is sent[-1]:
        return
    earlier = reversed(range(ours[sent[last]["id"]] + 1))
    if (place := next((n for n in earlier if branch.saved[n]["role"] == "user"), None)) is None:
        raise out_of_date()
    asked = branch.saved[place]
    if shown["id"] not in (asked["id"], unique_ids(branch.saved)[place]):
        raise out_of_date()
    may_be_edited = shown is sent[last] or len(branch.tree.versions[asked["id"]]) > 1
    if may_be_edited and says_something_else(asked, shown):
        raise out_of_date()


def _require_same_wording(branch: StoredChat, sent: list[wire.UIMessage]) -> None:
    """Only the last message can be an edit, so any other change of a question never arrived."""
    shown = {message["id"]: message for message in sent[:-1] if message["role"] == "user"}
    asked = [message for message in branch.saved if message["role"] == "user"]
    uses = Counter(message["id"] for message in asked)  # An imported chat may repeat an id.
    for ours in asked:
        if uses[key := ours["id"]] == 1 and key in shown and shows_more(ours, shown[key]):
            raise unsaved_edit()


def _require_no_gap(branch: StoredChat, sent: list[wire.UIMessage], branching: bool) -> None:
    """The model would hear a message that the user has removed.

    A page may go on without a reply that never reached it. With branching, that reply is then cut.
    """
    shown = {message["id"] for message in sent}
    places = [branch.positions[key] for key in shown & branch.positions.keys()]
    between = slice(min(places, default=0), max(places, default=0))
    roles = ("user", "assistant") if branching else ("user",)
    pairs = zip(branch.saved[between], unique_ids(branch.saved)[between], strict=True)
    for message, repaired_id in pairs:
        is_shown = message["id"] in shown or repaired_id in shown
        if not is_shown and message["role"] in roles and not is_blank(message):
            raise missing_message()


async def _branch_of(
    chat: StoredChat, body: wire.ChatRequest, branching: bool, journal: Journal
) -> StoredChat:
    tree, sent = chat.tree, posted_messages(body)
    held = [message for message in sent if message["id"] in tree.versions]
    is_new = sent[-1]["id"] not in tree.versions
    regenerates = body.get("trigger") == "regenerate-message"
    if held:
        tip = await _version_of(held[-1], chat, body, journal)
    elif branching and "messages" not in body and "parentId" in body:
        tip = _named_parent(read_field(body, "parentId"), tree)
    elif "messages" not in body or (len(sent) == 1 and not branching):
        return chat  # The page posts only its new message.
    else:
        tip = ROOT
    path = tree.path_to(tip)
    on_path = {tree.nodes[seq].id for seq in path}
    # A reply that shows nothing puts nothing before the user's eyes.
    if any(m["id"] not in on_path and not is_blank(m) for m in held) or (held and not path):
        raise other_branch()
    if branching:
        if not (is_new or regenerates):
            path = tree.path_to(tree.leaf_below(tip))
    elif held and tip == _failed_regeneration(tree) and is_blank(held[-1]):
        if is_new and not _has_question_after(chat, max(path[:-1], default=ROOT)):
            return chat  # The page lacks only the earlier answer.
    elif held and tree.nodes[tip].is_cut:
        raise other_branch()
    elif not (regenerates and _failed_regeneration(tree, below=tip) is not None):
        replaces = any(message["id"] == body.get("messageId") for message in chat.saved)
        if is_new and not replaces and _has_question_after(chat, tip):
            raise behind()
        return chat
    return chat if path == chat.seqs else await journal.read_branch(chat, path)


async def _version_of(
    message: wire.UIMessage, chat: StoredChat, body: wire.ChatRequest, journal: Journal
) -> int:
    """Where no reply follows a question, only its wording tells which version the page has."""
    versions = chat.tree.versions[message["id"]]
    edits = body.get("messageId") == message["id"] and body.get("trigger") != "regenerate-message"
    if len(versions) == 1 or edits or message["role"] != "user":
        return versions[0]
    current = dict(zip(chat.seqs, chat.saved, strict=True)).get(versions[0])
    if current and not says_something_else(current, message):
        return versions[0]
    rows = await journal.read_cut(chat.head.key, versions)
    valid = ((seq, stored) for seq in versions if (stored := mended(rows.get(seq))))
    return next((seq for seq, old in valid if not says_something_else(old, message)), versions[0])


def _named_parent(parent_id: object, tree: Tree) -> int:
    if not isinstance(parent_id, str | None):
        raise ChatError(422, "wrong-type", "The parentId must be a message's id, or null.")
    return ROOT if parent_id is None else tree.find(parent_id)


def _failed_regeneration(tree: Tree, below: int | None = None) -> int | None:
    """Without branching, only such a reply is cut while it is the newest message."""
    node = tree.nodes.get(tree.newest)
    return tree.newest if node and node.is_cut and below in (None, node.parent) else None


def _has_question_after(chat: StoredChat, seq: int) -> bool:
    return any(n > seq and m["role"] == "user" for n, m in zip(chat.seqs, chat.saved, strict=True))
