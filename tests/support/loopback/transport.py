"""HTTP around the routes: the token, bodies, injected faults and error responses."""

import asyncio
import json
from collections import namedtuple

from aiohttp import web

from tests.support.loopback.errors import ApiError, Fault
from tests.support.loopback.limits import Limited

API = "/api/v10"
NO_FAULT = Fault()

Call = namedtuple("Call", "server body uploads")
Refusal = namedtuple("Refusal", "method path status code message")


def handler(server, route):
    async def handle(request):
        path = request.path.removeprefix(API)
        try:
            call = Call(server, *await _read(request))
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in mid-request.
        fault = server.fault(request.method, path) or NO_FAULT
        if fault.stalls:
            return await _stall(request)
        try:
            await _suffer(Fault(delay=server.limits.travel()))
            _authorize(server, request, path)
            headers = server.limits.admit(request.method, path)
            if not fault.after:
                await _suffer(fault)
            server.on_call(request.method, path, call.body)
            result = route(call, **request.match_info)
            if fault.after:
                await _suffer(fault)
        except Limited as limited:
            body = {"retry_after": limited.retry_after, "global": limited.is_global}
            return _json(body, 429, {"Via": "1.1 google"})
        except ApiError as error:
            server.refusals.append(
                Refusal(request.method, path, error.status, error.code, str(error))
            )
            return _refuse(error, fault)
        await _suffer(Fault(delay=server.limits.travel()))
        if result is None:
            return web.Response(status=204, headers=headers)
        return _json(result, 200, headers)

    return handle


def _authorize(server, request, path):
    has_own_token = path.startswith(("/interactions/", "/webhooks/"))
    if not has_own_token and request.headers.get("Authorization") != f"Bot {server.token}":
        raise ApiError(detail="Unauthorized", status=401)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}"), {}
    body, uploads = {}, {}
    async for part in await request.multipart():
        if part.filename:
            uploads[part.filename] = bytes(await part.read())
        else:
            body = json.loads(await part.read())
    return body, uploads


async def _suffer(fault):
    if fault.delay:
        await asyncio.sleep(fault.delay)
    if fault.status or fault.code:
        raise ApiError(fault.code, "injected", status=fault.status)


async def _stall(request):
    response = web.StreamResponse(headers={"Content-Type": "application/json"})
    await response.prepare(request)
    while request.transport and not request.transport.is_closing():
        await asyncio.sleep(0.02)
    return response


def _refuse(error, fault):
    body = {"code": error.code, "message": str(error)}
    if error.status != 429:
        return _json(body, error.status)
    # discord.py takes a 429 without Via for a ban, and does not retry.
    return _json(body | {"retry_after": fault.retry_after}, 429, {"Via": "1.1 google"})


def _json(data, status, headers=None):
    # discord.py reads JSON only if the content type names no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")
