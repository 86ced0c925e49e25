"""A client for Wayfarer, for tools and scripts.

with Client("127.0.0.1:50051") as client:
    client.put_map("yard", ["...", ".#.", "..."])
    print(client.find_path("yard", (0, 0), (2, 2)).cost)
"""

from wayfarer.client import Client
from wayfarer.connection import Tls, WayfarerError
from wayfarer.v1 import avoidance_service_pb2 as avoidance
from wayfarer.v1 import common_pb2 as common
from wayfarer.v1 import domain_pb2 as domains
from wayfarer.v1 import map_service_pb2 as maps
from wayfarer.v1 import path_service_pb2 as paths
from wayfarer.v1 import planner_service_pb2 as planner

__all__ = [
    "Client",
    "Tls",
    "WayfarerError",
    "avoidance",
    "common",
    "domains",
    "maps",
    "paths",
    "planner",
]
