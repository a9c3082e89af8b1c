"""A push service on loopback, and a server's clock that a test moves.

The server posts only to the browsers' own services, so it reaches this one as its HTTPS proxy. Nothing is
passed on.
"""

import datetime
import json
import ssl
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from os import urandom

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.server import wait_for

HOST = "fcm.googleapis.com"
PEM = serialization.Encoding.PEM


def unpadded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(f"{text}==")


def point_of(key):
    return key.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def decrypt(body, key, secret):
    """As RFC 8291 says, and with none of the libraries that the server encrypts with."""
    salt, sender, sealed = body[:16], body[21:86], body[86:]

    def derive(material, salt, info, length):
        return HKDF(hashes.SHA256(), length, salt, info).derive(material)

    material = derive(
        key.exchange(ec.ECDH(), key_at(sender)), secret, b"WebPush: info\0" + point_of(key) + sender, 32
    )
    cipher = AESGCM(derive(material, salt, b"Content-Encoding: aes128gcm\0", 16))
    plain = cipher.decrypt(derive(material, salt, b"Content-Encoding: nonce\0", 12), sealed, None)
    return json.loads(plain.rstrip(b"\0").removesuffix(b"\2"))


def signer_of(authorization):
    """The public key that signed a request, which it checks as RFC 8292 says."""
    fields = dict(part.strip().split("=", 1) for part in authorization.removeprefix("vapid").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    halves = (int.from_bytes(half) for half in (decoded(signature)[:32], decoded(signature)[32:]))
    key_at(decoded(fields["k"])).verify(
        utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    claims = json.loads(decoded(signed.partition(".")[2]))
    assert (claims["aud"], claims["sub"].partition(":")[0] in ("mailto", "https")) == (
        f"https://{HOST}",
        True,
    )
    return fields["k"]


def write_certificate(file):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={HOST}")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(HOST)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(private + certificate.public_bytes(PEM))


class PushService:
    """`received` has each phone's notices, decrypted. `statuses` can give one an answer, or None."""

    def __init__(self, folder):
        self.received, self.statuses, self.signers, self._keys = {}, {}, set(), {}
        self._stopped, self._clock = threading.Event(), folder / "days"
        write_certificate(certificate := folder / "push.pem")
        secure = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        secure.load_cert_chain(certificate)
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_CONNECT(self):
                self.send_response(200)
                self.end_headers()
                Handler(
                    secure.wrap_socket(self.connection, server_side=True), self.client_address, self.server
                )

            def do_POST(self):
                phone, body = self.path[1:], self.rfile.read(int(self.headers["content-length"]))
                outer.signers.add(signer_of(self.headers["authorization"]))
                outer.received[phone].append(decrypt(body, *outer._keys[phone]))
                if (status := outer.statuses.get(phone, 201)) is None:
                    outer._stopped.wait()
                else:
                    self.send_response(status)
                    self.send_header("content-length", "0")
                    self.end_headers()

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        self.move_clock(0)
        self.patch = f"""
import os, pathlib, time
for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
    del os.environ[name]
os.environ.update(HTTPS_PROXY="http://127.0.0.1:{self._http.server_port}", SSL_CERT_FILE={str(certificate)!r})
from space_dominoes.service.host import Clock
Clock.now = lambda self: time.time() + 86400 * float(pathlib.Path({str(self._clock)!r}).read_text())
"""
        """For `Server`: it sends its notices here, and follows `move_clock`."""

    def move_clock(self, days):
        self.days = getattr(self, "days", 0) + days
        (fresh := self._clock.with_suffix(".new")).write_text(str(self.days))
        fresh.replace(self._clock)

    def subscription(self, phone):
        key, secret = self._keys[phone] = ec.generate_private_key(ec.SECP256R1()), urandom(16)
        self.received[phone] = []
        return {
            "endpoint": f"https://{HOST}/{phone}",
            "keys": {"p256dh": unpadded(point_of(key)), "auth": unpadded(secret)},
        }

    def next_notice(self, phone):
        return wait_for(lambda: self.received[phone]).pop(0)

    def stop(self):
        self._stopped.set()
        self._http.shutdown()
        self._http.server_close()


@pytest.fixture
def push_service(tmp_path):
    running = PushService(tmp_path)
    yield running
    running.stop()
