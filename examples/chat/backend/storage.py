"""Keeps each chat's messages in one row of a SQLite table."""

from pathlib import Path

from sqlalchemy import JSON, URL, create_engine
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from aimessages.wire import UIMessage


class Base(DeclarativeBase):
    pass


class Chat(Base):
    __tablename__ = "chats"

    id: Mapped[str] = mapped_column(primary_key=True)
    messages: Mapped[list[UIMessage]] = mapped_column(JSON)


class ChatStore:
    def __init__(self, path: Path) -> None:
        self._engine = create_engine(URL.create("sqlite", database=str(path)))
        Base.metadata.create_all(self._engine)

    def load(self, chat_id: str) -> list[UIMessage]:
        with Session(self._engine) as session:
            chat = session.get(Chat, chat_id)
            return chat.messages if chat else []

    def save(self, chat_id: str, messages: list[UIMessage]) -> None:
        row = insert(Chat).values(id=chat_id, messages=messages)
        upsert = row.on_conflict_do_update([Chat.id], set_={"messages": row.excluded.messages})
        with self._engine.begin() as connection:
            connection.execute(upsert)
