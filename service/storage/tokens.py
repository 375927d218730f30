"""Secrets, and the hashes that are stored in their place."""

import hashlib
import secrets


def new_id() -> str:
    return secrets.token_hex(10)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(secret: str) -> str:
    """A token has 192 random bits, so a quick unsalted hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str, stored_hash: str) -> bool:
    return secrets.compare_digest(hashed(secret), stored_hash)
