"""The most common calls, with plain Python values."""

from collections.abc import Iterable

from wayfarer.connection import Connection
from wayfarer.v1 import avoidance_service_pb2 as avoidance
from wayfarer.v1 import common_pb2 as common
from wayfarer.v1 import domain_pb2 as domains
from wayfarer.v1 import map_service_pb2 as maps
from wayfarer.v1 import path_service_pb2 as paths
from wayfarer.v1 import planner_service_pb2 as planner


class Client(Connection):
    """A connection to a server. Whatever has no method here goes through `call`."""

    def put_map(self, name: str, content: maps.Map | Iterable[str] | str) -> maps.MapInfo:
        """Stores a map, which may be given as rows of . and #, or as one text of such lines."""
        if isinstance(content, str):
            content = content.lstrip("\ufeff").split()
        if not isinstance(content, maps.Map):
            content = maps.Map(rows=content)
        response: maps.PutMapResponse = self.call(maps.PutMapRequest(name=name, map=content))
        return response.info

    def find_path(
        self,
        map_name: str,
        start: tuple[float, float],
        goal: tuple[float, float],
        *,
        view: common.View | None = None,
        options: paths.PathOptions | None = None,
        world_units: bool = False,
    ) -> paths.Path:
        request = paths.FindPathRequest(
            map=map_name,
            start=common.Point(x=start[0], y=start[1]),
            goal=common.Point(x=goal[0], y=goal[1]),
            view=view,
            options=options,
            units=common.UNITS_WORLD if world_units else common.UNITS_CELLS,
        )
        response: paths.FindPathResponse = self.call(request)
        return response.path

    def step(self, scene: avoidance.StepAgentsRequest) -> avoidance.StepAgentsResponse:
        """Steps the agents, and moves them in `scene`, which is then the next tick's request."""
        response: avoidance.StepAgentsResponse = self.call(scene)
        for group, stepped in zip(scene.groups, response.groups, strict=True):
            for agent, step in zip(group.agents, stepped.agents, strict=True):
                agent.position.CopyFrom(step.position)
                agent.state = step.state
        return response

    def put_domain(self, name: str, source: domains.Domain | str) -> planner.DomainInfo:
        """Stores a domain, given as a message or as HDDL text."""
        if isinstance(source, str):
            request = planner.PutDomainRequest(name=name, hddl=source)
        else:
            request = planner.PutDomainRequest(name=name, domain=source)
        response: planner.PutDomainResponse = self.call(request)
        return response.info

    def find_plan(
        self,
        domain: str,
        tasks: Iterable[str] | str,
        world: domains.World | None = None,
        *,
        map_name: str = "",
        view: common.View | None = None,
        options: planner.PlanOptions | None = None,
        world_units: bool = False,
    ) -> planner.Plan:
        request = planner.FindPlanRequest(
            domain=domain,
            tasks=[tasks] if isinstance(tasks, str) else tasks,
            world=world,
            map=map_name,
            view=view,
            options=options,
            units=common.UNITS_WORLD if world_units else common.UNITS_CELLS,
        )
        response: planner.FindPlanResponse = self.call(request)
        return response.plan
