"""Turns a URL or an application's engine into a pool of connections that only the store uses."""

import inspect
import secrets
import sqlite3
import weakref
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Engine, NullPool, Pool, StaticPool, event, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from ..._core.errors import InvalidOptionError
from ..._core.options import require_type

_ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
}
# The locks need a transaction, and one that waits for others and then sees what they wrote.
_ISOLATION = {"sqlite": "SERIALIZABLE", "postgresql": "READ COMMITTED"}
_MILLISECONDS_FOR_A_LOCK = 2000
_KEPT_AS = "_aimessages_pool"


class _SecondPool:
    """A login that holds one of the application's connections must not wait for another.

    So the store has a second pool of the same kind. The engine's events and options still apply.
    """

    def __init__(self, theirs: Engine) -> None:
        self._theirs = theirs
        self._own: Engine | None = None
        event.listen(theirs, "engine_disposed", lambda _: self._close())

    @classmethod
    def of(cls, theirs: Engine) -> "_SecondPool":
        """An application may make a store for each request, and all of them share this."""
        if not hasattr(theirs, _KEPT_AS):
            setattr(theirs, _KEPT_AS, cls(theirs))
        kept: _SecondPool = getattr(theirs, _KEPT_AS)
        return kept

    @property
    def engine(self) -> Engine:
        """Made on use, since a pool's copy gets only the listeners that exist by then."""
        if self._own is None:
            self._own = Engine(self._theirs.pool.recreate(), self._theirs.dialect, self._theirs.url)
            if self._own.name == "sqlite":
                event.listen(self._own, "connect", _limit_waiting)
        return self._own

    async def aclose(self) -> None:
        own, self._own = self._own, None
        if own:
            await AsyncEngine(own).dispose()

    def _close(self) -> None:
        own, self._own = self._own, None
        if own:
            own.dispose()


class Connections:
    def __init__(self, given: str | URL | AsyncEngine) -> None:
        require_type("database", given, str | URL | AsyncEngine, "a URL or an AsyncEngine")
        self.is_in_memory = False
        theirs = given if isinstance(given, AsyncEngine) else self._engine_for(given)
        if theirs.name not in _ISOLATION:
            raise InvalidOptionError(f"use SQLite or PostgreSQL, not {theirs.name}")
        # As an option, the level is set and reset for each transaction. An engine of ours has it.
        level = {"isolation_level": _ISOLATION[theirs.name]} if theirs is given else {}
        self.engine = theirs.execution_options(**level)
        self._second: _SecondPool | None = None
        if isinstance(theirs.pool, StaticPool):  # Its one connection holds all the data.
            self.is_in_memory = True
            event.listen(self.engine.sync_engine, "handle_error", _keep_connection)
            return
        self._second = _SecondPool.of(theirs.sync_engine)
        self.engine.sync_engine.raw_connection = lambda: self.pool.connect()  # type: ignore[method-assign]
        if theirs.name == "sqlite" and theirs is not given:
            event.listen(theirs.sync_engine, "connect", _let_readers_pass)

    @property
    def pool(self) -> Pool:
        return (self._second.engine if self._second else self.engine).pool

    async def replace(self, pool: Pool) -> None:
        if pool is self.pool:
            await self.aclose()

    async def aclose(self) -> None:
        if self._second:
            await self._second.aclose()

    def _engine_for(self, given: str | URL) -> AsyncEngine:
        try:
            url = make_url(given)
        except ArgumentError:
            raise InvalidOptionError("database must be a URL such as sqlite:///chats.db") from None
        url = url.set(drivername=_ASYNC_DRIVERS.get(url.drivername, url.drivername))
        options: dict[str, Any] = {"isolation_level": _ISOLATION.get(url.get_backend_name())}
        if url.drivername == "postgresql+psycopg":  # PgBouncer cannot follow a prepared statement.
            options["connect_args"] = {"prepare_threshold": None}
        elif url.drivername == "postgresql+asyncpg":
            url, options["connect_args"] = _for_asyncpg(url)
        elif url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
            # A plain connection keeps the data, since aiosqlite's have threads that delay an exit.
            name, query = f"file:{secrets.token_hex()}", {"mode": "memory", "cache": "shared"}
            keeper = sqlite3.connect(
                f"{name}?{urlencode(query)}", uri=True, check_same_thread=False
            )
            weakref.finalize(self, keeper.close)
            url, self.is_in_memory = url.set(database=name, query=query | {"uri": "true"}), True
            options["poolclass"] = NullPool
        # An error would otherwise print the chats of a whole batch into the log.
        return create_async_engine(url, hide_parameters=True, **options)


def _for_asyncpg(url: URL) -> tuple[URL, dict[str, object]]:
    """SQLAlchemy makes keywords of a URL's options, but asyncpg reads libpq's only from a URL."""
    import asyncpg
    from sqlalchemy.dialects.postgresql.asyncpg import AsyncAdapt_asyncpg_connection as Adapted

    keywords = {*inspect.signature(asyncpg.connect).parameters, "prepared_statement_cache_size"}
    of_libpq = {name: value for name, value in url.query.items() if name not in keywords}
    url, timeout = url.difference_update_query(of_libpq), of_libpq.pop("connect_timeout", "0")
    if of_libpq.pop("channel_binding", None) == "require":
        raise InvalidOptionError("asyncpg has no channel_binding: use psycopg, or leave that out")
    arguments: dict[str, object] = {
        "timeout": float(str(timeout)) or None,
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "dsn": f"postgresql://?{urlencode(of_libpq, doseq=True)}",
    }
    # PgBouncer needs names that no other client has. Early releases of SQLAlchemy 2.0 lack this.
    if "prepared_statement_name_func" in inspect.signature(Adapted).parameters:
        arguments["prepared_statement_name_func"] = lambda: f"aimessages_{secrets.token_hex(12)}"
    return url, {name: value for name, value in arguments.items() if name not in url.query}


def _limit_waiting(connection: DBAPIConnection, _: object) -> None:
    """A thread that waits for a lock cannot be cancelled, so it gives up before its attempt."""
    cursor = connection.cursor()
    cursor.execute(f"PRAGMA busy_timeout = {_MILLISECONDS_FOR_A_LOCK}")
    cursor.close()


def _let_readers_pass(connection: DBAPIConnection, _: object) -> None:
    _limit_waiting(connection, None)
    cursor = connection.cursor()
    with suppress(sqlite3.OperationalError):  # Another worker is doing the same.
        cursor.execute("PRAGMA journal_mode = WAL")
    cursor.close()


def _keep_connection(context: ExceptionContext) -> None:
    """SQLAlchemy drops a connection whose caller is cancelled, and in memory that is all data."""
    context.is_disconnect = False
