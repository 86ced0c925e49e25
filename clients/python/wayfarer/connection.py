"""Sends any request of the API."""

import sys
from dataclasses import dataclass
from importlib import resources
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

_Self = TypeVar("_Self", bound="Connection")


class WayfarerError(Exception):
    """A call failed. An outcome such as "unreachable" is an answer, and raises nothing."""

    def __init__(self, code: grpc.StatusCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"


@dataclass(frozen=True)
class Tls:
    """In PEM. Without `ca`, gRPC's own roots are trusted."""

    ca: bytes | None = None
    certificate: bytes | None = None
    key: bytes | None = None


class Connection:
    """Any thread may call. Queries are retried and spread over replicas; writes are sent once."""

    def __init__(
        self,
        address: str = "127.0.0.1:50051",
        *,
        timeout: float = 30,
        token: str | None = None,
        tls: Tls | None = None,
    ) -> None:
        """Each call has `timeout` seconds, and waits that long for a server that is not up yet."""
        options = [
            (
                "grpc.service_config",
                (resources.files("wayfarer") / "retry_policy.json").read_text(),
            ),
            ("grpc.lb_policy_name", "round_robin"),
            ("grpc.max_receive_message_length", -1),  # The server bounds its replies.
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 1000),
        ]
        if tls is None:
            self._channel = grpc.insecure_channel(address, options)
        else:
            credentials = grpc.ssl_channel_credentials(tls.ca, tls.key, tls.certificate)
            self._channel = grpc.secure_channel(address, credentials, options)
        self._methods: dict[type[Message], Any] = {}
        self._address = address
        self._timeout = timeout
        self._metadata = [("authorization", f"Bearer {token}")] if token else []

    def call(self, request: Message, *, timeout: float | None = None) -> Any:
        """Makes the RPC that takes this request: a FooRequest gets a FooResponse."""
        method = self._methods.get(type(request)) or self._add_method(request)
        seconds = self._timeout if timeout is None else timeout
        try:
            return method(request, timeout=seconds, metadata=self._metadata)
        except grpc.RpcError as error:
            message = error.details()
            if error.code() == grpc.StatusCode.DEADLINE_EXCEEDED:
                message = f"no answer from {self._address} within {seconds:g} s"
            raise WayfarerError(error.code(), message) from None

    def _add_method(self, request: Message) -> Any:
        name = request.DESCRIPTOR.name.removesuffix("Request")
        services = request.DESCRIPTOR.file.services_by_name.values()
        service = next((s for s in services if name in s.methods_by_name), None)
        if service is None:
            raise TypeError(f"{request.DESCRIPTOR.name} is not the request of any RPC")
        module = sys.modules[type(request).__module__]
        method = self._channel.unary_unary(
            f"/{service.full_name}/{name}",
            request_serializer=type(request).SerializeToString,
            response_deserializer=getattr(module, f"{name}Response").FromString,
        )
        self._methods[type(request)] = method
        return method

    def close(self) -> None:
        self._channel.close()

    def __enter__(self: _Self) -> _Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
