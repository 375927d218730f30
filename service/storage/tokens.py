"""Secrets, and the hashes that are stored in their place."""

import hashlib
import hmac
import secrets


def new_id() -> str:
    return secrets.token_hex(10)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def derived_token(secret: str, purpose: str) -> str:
    """The same each time, and of no help in finding `secret`."""
    return hmac.digest(secret.encode(errors="replace"), purpose.encode(errors="replace"), "sha256")[:24].hex()


def hashed(secret: str) -> str:
    """A token has 192 random bits, so a quick unsalted hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str, stored_hash: str) -> bool:
    return secrets.compare_digest(hashed(secret), stored_hash)
