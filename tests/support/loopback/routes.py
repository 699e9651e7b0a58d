"""The REST routes that a bot of this kind uses."""

from tests.support.loopback.errors import ApiError
from tests.support.loopback.interactions import MESSAGE, UPDATE
from tests.support.loopback.world import snowflake

ROUTES = []


def route(method, path):
    def register(function):
        ROUTES.append((method, path, function))
        return function

    return register


@route("POST", "/interactions/{id}/{token}/callback")
def answer(call, id, token):
    interaction = call.server.interactions.get(token)
    if not interaction:
        raise ApiError(10062)
    callback = call.body["type"]
    interaction.answer(callback, call.body.get("data") or {}, call.uploads)
    summary, resource = {"id": id, "type": interaction.type}, {"type": callback}
    if message := interaction.message:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
    if callback in (MESSAGE, UPDATE):
        resource["message"] = message.payload
    return {"interaction": summary, "resource": resource}


@route("POST", "/webhooks/{application}/{token}")
def follow_up(call, application, token):
    return _answered(call, token).follow_up(call.body, call.uploads).payload


@route("GET", "/webhooks/{application}/{token}/messages/{id}")
def get_by_token(call, application, token, id):
    return _own_message(_answered(call, token), id).payload


@route("PATCH", "/webhooks/{application}/{token}/messages/{id}")
def edit_by_token(call, application, token, id):
    interaction = _answered(call, token)
    return interaction.edit(_own_message(interaction, id), call.body, call.uploads).payload


@route("DELETE", "/webhooks/{application}/{token}/messages/{id}")
def delete_by_token(call, application, token, id):
    _own_message(_answered(call, token), id).delete()


@route("POST", "/channels/{channel_id}/messages")
def send(call, channel_id):
    channel = _visible_channel(call, channel_id)
    channel.require(channel.permission_to_send)
    nonce = call.body.get("nonce") if call.body.get("enforce_nonce") else None
    message = channel.by_nonce.get(nonce) or call.server.post(channel, call.body, call.uploads)
    if nonce:
        channel.by_nonce[nonce] = message
    channel.archived = False
    return message.payload


@route("PATCH", "/channels/{channel_id}/messages/{id}")
def edit(call, channel_id, id):
    message = _public_message(call, channel_id, id)
    message.write(call.body, call.uploads)
    return message.payload


@route("DELETE", "/channels/{channel_id}/messages/{id}")
def delete(call, channel_id, id):
    _public_message(call, channel_id, id).delete()


@route("GET", "/users/{id}")
def get_user(call, id):
    return (call.server.bot if id == "@me" else _find(call.server.users, id, 10013)).payload


@route("GET", "/guilds/{guild_id}/members/{id}")
def get_member(call, guild_id, id):
    guild, user = _member(call, guild_id, id)
    return guild.member(user)


@route("PUT", "/guilds/{guild_id}/members/{id}/roles/{role_id}")
def add_role(call, guild_id, id, role_id):
    guild, user = _member(call, guild_id, id)
    _assignable_role(guild, role_id).holders.add(user)


@route("DELETE", "/guilds/{guild_id}/members/{id}/roles/{role_id}")
def remove_role(call, guild_id, id, role_id):
    guild, user = _member(call, guild_id, id)
    _assignable_role(guild, role_id).holders.discard(user)


@route("GET", "/oauth2/applications/@me")
def get_application(call):
    bot = call.server.bot
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": bot.payload,
        "verify_key": "",
    } | call.server.application


@route("GET", "/gateway/bot")
def get_gateway(call):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    server = call.server
    limit |= server.session_limit
    return {"url": server.gateway_url, "shards": server.shard_count, "session_start_limit": limit}


@route("GET", "/applications/{application}/commands")
def get_commands(call, application):
    return call.server.syncs[-1] if call.server.syncs else []


@route("PUT", "/applications/{application}/commands")
def sync_commands(call, application):
    if _has_entry_point(get_commands(call, application)) and not _has_entry_point(call.body):
        raise ApiError(50240, "You cannot remove this app's Entry Point command")
    commands = [
        command | {"id": str(snowflake()), "application_id": application} for command in call.body
    ]
    call.server.syncs.append(commands)
    return commands


@route("PUT", "/applications/{application}/guilds/{guild_id}/commands")
def sync_guild_commands(call, application, guild_id):
    call.server.guild_commands[int(guild_id)] = call.body
    return call.body


@route("GET", "/applications/{application}/emojis")
def get_emojis(call, application):
    return {"items": list(call.server.emojis.values())}


@route("POST", "/applications/{application}/emojis")
def create_emoji(call, application):
    name, emojis = call.body["name"], call.server.emojis
    if name in emojis or not 2 <= len(name) <= 32:
        raise ApiError(50035, f"emoji name {name}")
    emojis[name] = {"id": str(snowflake()), "name": name}
    return emojis[name]


@route("*", "/{path:.*}")
def unknown(call, path):
    raise ApiError(detail="the loopback has no such route", status=404)


def _has_entry_point(commands):
    return any(command.get("type") == 4 for command in commands)


def _find(things, id, code):
    if thing := things.get(int(id)):
        return thing
    raise ApiError(code)


def _member(call, guild_id, id):
    guild = _find(call.server.guilds, guild_id, 10004)
    if not guild.has_bot:
        raise ApiError(10004)
    user = _find(call.server.users, id, 10007)
    if user in guild.left:
        raise ApiError(10007)
    return guild, user


def _assignable_role(guild, id):
    """A bot needs Manage Roles, and can only grant the roles below its own highest."""
    role, own = _find(guild.roles, id, 10011), guild.roles_of(guild.bot)
    may_manage = any(each.permissions.manage_roles for each in own)
    if role.managed or not may_manage or all(role.position >= each.position for each in own):
        raise ApiError(50013)
    return role


def _answered(call, token):
    interaction = call.server.interactions.get(token)
    if not interaction or not interaction.message:
        raise ApiError(10015)
    if interaction.expired:
        raise ApiError(50027)
    if call.uploads:
        interaction.channel.require("attach_files")
    return interaction


def _own_message(interaction, id):
    if id == "@original":
        id = interaction.message.id
    own = [interaction.message, *interaction.followups]
    return _find({message.id: message for message in own if not message.deleted}, id, 10008)


def _visible_channel(call, id):
    channel = _find(call.server.channels, id, 10003)
    if (
        channel.is_out_of_reach
        or not channel.bot_permissions.view_channel
        or (channel.guild and not channel.guild.has_bot)
    ):
        raise ApiError(50001)
    if call.uploads:
        channel.require("attach_files")
    return channel


def _public_message(call, channel_id, id):
    message = _find(_visible_channel(call, channel_id).by_id, id, 10008)
    if message.ephemeral:
        raise ApiError(10008)
    message.require_editable()
    return message
