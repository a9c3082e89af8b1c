"""Web Push: encrypted by http-ece, signed by py-vapid, and sent by httpx. They load with the first notice."""

import asyncio
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from space_dominoes.clubs.events import Subscription
from space_dominoes.service import diagnostics
from space_dominoes.tables.table import DAY_SECONDS

if TYPE_CHECKING:
    import httpx

_ANSWER_SECONDS = 15
_KEPT_SECONDS = 7 * DAY_SECONDS
"""How long a push service holds a notice for a phone that is off."""
_SIGNED_SECONDS = 3600
_DEAD = (404, 410)


class WebPush:
    def __init__(self, public_url: str | None) -> None:
        # Push services want to know who is sending, and Apple's refuses a notice that does not say.
        host = urlsplit(public_url or "").hostname or ""
        self._sender = f"https://{host}" if "." in host else "mailto:admin@example.com"

    def new_key(self) -> str:
        from py_vapid import Vapid

        vapid = Vapid()
        vapid.generate_keys()
        return str(vapid.private_pem().decode())

    def public_key(self, key: str) -> str:
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
        from py_vapid import Vapid

        point = Vapid.from_pem(key.encode()).public_key.public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        return urlsafe_b64encode(point).decode().rstrip("=")

    async def send(self, key: str, subscription: Subscription, topic: str, message: bytes) -> bool:
        try:
            client, headers, body = await asyncio.to_thread(self._prepared, key, subscription, message)
        except ValueError:  # the subscription's key is none
            return False
        import httpx

        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                # Apple's service takes a topic only if it is whole Base64.
                answer = await client.post(
                    subscription.endpoint, content=body, headers=headers | {"topic": topic[:24]}
                )
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            diagnostics.warning("push_failed", cause=type(error).__name__)
            return True
        if not answer.is_success and answer.status_code not in _DEAD:
            diagnostics.warning("push_failed", cause=answer.status_code)
        return answer.status_code not in _DEAD

    def _prepared(
        self, key: str, to: Subscription, message: bytes
    ) -> "tuple[httpx.AsyncClient, dict[str, str], bytes]":
        import http_ece
        from cryptography.hazmat.primitives.asymmetric import ec
        from py_vapid import Vapid

        receiver, secret = (urlsafe_b64decode(f"{text}==") for text in (to.p256dh, to.auth))
        once = ec.generate_private_key(ec.SECP256R1())
        body = http_ece.encrypt(
            message, private_key=once, dh=receiver, auth_secret=secret, version="aes128gcm"
        )
        claims = {
            "sub": self._sender,
            "aud": f"https://{urlsplit(to.endpoint).netloc}",
            "exp": int(time.time()) + _SIGNED_SECONDS,
        }
        headers = {"content-encoding": "aes128gcm", "ttl": str(_KEPT_SECONDS), "urgency": "high"}
        return self._client, headers | Vapid.from_pem(key.encode()).sign(claims), body

    @cached_property
    def _client(self) -> "httpx.AsyncClient":
        """It follows no redirect, and a service that is slow takes no connection from another."""
        import httpx

        return httpx.AsyncClient(timeout=None, limits=httpx.Limits(max_connections=None))
