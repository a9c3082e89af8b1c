"""Runs the tables and the coach, for a server and for a browser alike. Private.

A host hands `Service` the parts in `host.py`, and passes it requests and sockets.
"""

from space_dominoes.service._service import Service
from space_dominoes.service.calls import Answer, Request

__all__ = ["Answer", "Request", "Service"]
