"""Reading DATABASE_URL, as people type it and as hosts of databases hand it out."""

# Unlike the methods of Path, the functions of os.path never raise.
# ruff: noqa: PTH110, PTH111, PTH113

import logging
import re
import sqlite3
import ssl
from importlib.util import find_spec
from os.path import exists, expanduser, isfile, realpath
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from storage.db.errors import WrongDatabase

log = logging.getLogger(__name__)

_FORMS = "Use sqlite:///path/to/file.db or postgresql://user:password@host/database."
_OLDEST_SQLITE = (3, 27)  # It brought VACUUM INTO, which makes the backups.
_SQLITE_OPTIONS = re.compile(r"\?\w+=.*")
_ARGUMENTS = {"host", "port", "passfile", "ssl", "target_session_attrs"}
_CERTIFICATES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# asyncpg reads these only from a connection string.
_IN_DSN = {*_CERTIFICATES, "sslpassword", "sslnegotiation", "application_name", "options"}
# asyncpg has no such options, and works without them.
_IGNORED = {"connect_timeout", "pgbouncer"}
_SYSTEM = "system"  # As `sslrootcert`, it stands for the certificates that the system trusts.


def read_url(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise WrongDatabase(f"The database's address is not a URL. {_FORMS}") from None
    backend = url.drivername.partition("+")[0]
    if backend == "sqlite":
        return _read_sqlite(address)
    if backend in ("postgres", "postgresql"):
        return _read_postgres(url)
    raise WrongDatabase(f"Databases of the kind {backend!r} are not supported. {_FORMS}")


def url_of(file: Path) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(file))


def system_tls(url: URL) -> ssl.SSLContext | None:
    """Serve `sslrootcert=system`. asyncpg can only read a file, and Windows keeps none."""
    options = dict(parse_qsl(str(url.query.get("dsn", "")).partition("?")[2]))
    if options.get("sslrootcert") != _SYSTEM:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])  # `sslnegotiation=direct` needs it.
    if certificate := options.get("sslcert"):
        context.load_cert_chain(certificate, options.get("sslkey"), options.get("sslpassword", ""))
    if revoked := options.get("sslcrl"):
        context.load_verify_locations(revoked)
        context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
    return context


def _read_sqlite(address: str) -> URL:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise WrongDatabase(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or newer. Install a newer Python or system."
        )
    host, _, name = _SQLITE_OPTIONS.sub("", address.partition("://")[2]).partition("/")
    if host or name in ("", ":memory:"):
        raise WrongDatabase(f"The database's address names no file. {_FORMS}")
    # Version 1.0 took %20 and its like for escapes, so a casino may live at that other path.
    named, decoded = _resolve(name), _resolve(unquote(name).partition("?")[0])
    if named != decoded and isfile(decoded):
        if exists(named):
            raise WrongDatabase(
                f"Both {named} and {decoded} exist, and version 1.0 used the second. Move away "
                "the one that you do not want."
            )
        log.warning("DATABASE_URL names %s, but the casino is at %s.", named, decoded)
        return url_of(decoded)
    if not exists(named) and isfile(f"/{name}"):
        raise WrongDatabase(
            f"There is no {named}, but there is /{name}. A path from the root needs four slashes: "
            f"sqlite:////{name}"
        )
    return url_of(named)


def _resolve(name: str) -> Path:
    # No path can hold a null character, so its escape stands for itself.
    return Path(realpath(expanduser(name.replace("\0", "%00"))))


def _read_postgres(url: URL) -> URL:
    # Hosts hand out URLs with libpq's name for this option.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    wants_binding = query.pop("channel_binding", None) == "require"
    if unknown := sorted(query.keys() - _ARGUMENTS - _IN_DSN - _IGNORED):
        raise WrongDatabase(f"The driver has no option {unknown[0]}. Take it out of the URL.")
    if url.port is not None and not 0 < url.port < 2**16:
        raise WrongDatabase(f"{url.port} is not a port. PostgreSQL's usual one is 5432.")
    if not find_spec("asyncpg"):
        raise WrongDatabase(
            'PostgreSQL needs an extra. Run `make postgres`, or: pip install ".[postgres]"'
        )
    if wants_binding:
        # The driver cannot bind the channel. Checking the certificate also stops an impostor.
        query.setdefault("sslrootcert", _SYSTEM)
        if query.get("ssl") != "verify-ca":
            query["ssl"] = "verify-full"
    files = query.keys() & _CERTIFICATES
    if query.get("sslrootcert") == _SYSTEM:
        query["ssl"] = "verify-full"  # Any weaker mode would accept any public site's certificate.
        files.remove("sslrootcert")
    for name in files:
        query[name] = str(file := _resolve(str(query[name])))
        if not isfile(file):
            raise WrongDatabase(f"There is no file {file}. Correct {name} in the URL.")
    arguments = {name: value for name, value in query.items() if name in _ARGUMENTS}
    if in_dsn := {name: value for name, value in query.items() if name in _IN_DSN}:
        arguments["dsn"] = f"postgresql://?{urlencode(in_dsn, doseq=True)}"
    return url.set(drivername="postgresql+asyncpg", query=arguments)
