"""Keeps each chat's messages in one row of a SQLite table."""

from pathlib import Path
from threading import Event

from sqlalchemy import URL, create_engine
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from aimessages.sqlalchemy import UIMessages
from aimessages.wire import UIMessage

SECONDS_TO_AWAIT_A_SAVE = 10


class Base(DeclarativeBase):
    pass


class Chat(Base):
    __tablename__ = "chats"

    id: Mapped[str] = mapped_column(primary_key=True)
    messages: Mapped[list[UIMessage]] = mapped_column(UIMessages)


class ChatStore:
    def __init__(self, path: Path) -> None:
        self._engine = create_engine(URL.create("sqlite", database=str(path)))
        Base.metadata.create_all(self._engine)
        self._coming_saves: dict[str, Event] = {}

    def expect_save(self, chat_id: str) -> None:
        """Make `load` wait for it: a page reloaded during a reply can ask before it is saved."""
        self._coming_saves.setdefault(chat_id, Event())

    def load(self, chat_id: str) -> list[UIMessage]:
        if saved := self._coming_saves.get(chat_id):
            saved.wait(SECONDS_TO_AWAIT_A_SAVE)
        with Session(self._engine) as session:
            chat = session.get(Chat, chat_id)
            return chat.messages if chat else []

    def save(self, chat_id: str, messages: list[UIMessage]) -> None:
        row = insert(Chat).values(id=chat_id, messages=messages)
        upsert = row.on_conflict_do_update([Chat.id], set_={"messages": row.excluded.messages})
        try:
            with self._engine.begin() as connection:
                connection.execute(upsert)
        finally:
            if saved := self._coming_saves.pop(chat_id, None):
                saved.set()
