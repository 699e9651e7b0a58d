"""The websocket side: shards, their sessions and their events."""

import asyncio
import json
from collections import deque
from contextlib import contextmanager, suppress

from aiohttp import WSMsgType, web

from tests.support.loopback.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, REQUEST_MEMBERS = 0, 1, 2, 6, 7, 8
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11
AUTHENTICATION_FAILED, INVALID_SHARD = 4004, 4010
REPLAYABLE_EVENTS = 2000
HEARTBEAT_MS = (
    250  # Discord's is 41,250, but a shard with no server makes its deadlines wait for it.
)


class Connection:
    """A socket with an outbox, so that sending never has to be awaited."""

    def __init__(self, socket, flowing):
        self.flowing = flowing
        self.socket = socket
        self.outbox = asyncio.Queue()

    def send(self, op, data=None):
        self.outbox.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                text = await self.outbox.get()
                await self.flowing.wait()
                await self.socket.send_str(text)


class Session:
    """One identify. It outlives its connection, and replays what a resume has missed."""

    def __init__(self, connection, shard, shard_count):
        self.id = str(snowflake())
        self.connection = connection
        self.shard = shard
        self.shard_count = shard_count
        self.sequence = 0
        self.events = deque(maxlen=REPLAYABLE_EVENTS)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        self.events.append(json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data}))
        if self.connection:
            self.connection.outbox.put_nowait(self.events[-1])


class Gateway:
    def __init__(self, server):
        self.identifies = []  # The shard of each, in order.
        self.resumes = []
        self._server = server
        self._sessions = {}
        self._connections = set()
        self._flowing = asyncio.Event()
        self._flowing.set()

    @property
    def shards(self):
        """The shards that are connected now."""
        return {session.shard for session in self._sessions.values() if session.connection}

    def has_servers_beside(self, guild_id):
        """Whether the bot is in any server of that server's shard."""
        count, guilds = self._server.shard_count, self._server.guilds.values()
        return any(
            each.has_bot and (each.id >> 22) % count == (guild_id >> 22) % count for each in guilds
        )

    def dispatch(self, guild_id, event, data):
        for session in self._sessions.values():
            if session.serves(guild_id):
                session.dispatch(event, data)

    def reconnect(self, *, resumable=True):
        """Sends each shard away. Events wait for its resume, or are lost if it cannot resume."""
        for session in self._sessions.values():
            if session.connection:
                session.connection.send(RECONNECT if resumable else INVALID_SESSION, False)
                session.connection = None
        if not resumable:
            self._sessions.clear()

    @contextmanager
    def silent(self):
        """No socket closes, but nothing reaches the bot until this ends."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    async def close(self):
        await asyncio.gather(*(connection.socket.close() for connection in self._connections))

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket, self._flowing)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": HEARTBEAT_MS})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **json.loads(frame.data))
        finally:
            writer.cancel()
            self._connections.remove(connection)
            for session in self._sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and d["token"] != self._server.token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            shard, shard_count = d.get("shard", (0, 1))
            if 0 <= shard < shard_count:
                self._identify(Session(connection, shard, shard_count))
            else:
                await connection.socket.close(code=INVALID_SHARD)
        elif op == RESUME:
            self._resume(connection, self._sessions.get(d["session_id"]), d["seq"])
        elif op == REQUEST_MEMBERS:
            users = [self._server.users[int(id)] for id in d["user_ids"]]
            chunk = {"members": [user.member for user in users], "chunk_index": 0, "chunk_count": 1}
            chunk |= {"guild_id": str(d["guild_id"]), "nonce": d["nonce"]}
            self.dispatch(int(d["guild_id"]), "GUILD_MEMBERS_CHUNK", chunk)

    def _identify(self, session):
        self._sessions = {
            id: other
            for id, other in self._sessions.items()
            if other.connection or other.shard != session.shard
        } | {session.id: session}
        server = self._server
        guilds = [
            each for each in server.guilds.values() if each.has_bot and session.serves(each.id)
        ]
        ready = {
            "v": 10,
            "user": server.bot.payload,
            "application": {"id": str(server.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": server.gateway_url,
            "shard": [session.shard, session.shard_count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload | {"unavailable": False})
        self.identifies.append(session.shard)

    def _resume(self, connection, session, seen):
        if not session or seen is None or session.sequence - seen > len(session.events):
            connection.send(INVALID_SESSION, False)
            return
        session.connection = connection
        for missed in range(session.sequence - seen, 0, -1):
            connection.outbox.put_nowait(session.events[-missed])
        session.dispatch("RESUMED", {})
        self.resumes.append(session.shard)
