"""Makes each kind of call: a path, avoidance steps and a plan. Usage: tour.py [HOST:PORT]"""

import sys

from wayfarer import Client, avoidance, common, domains

with Client(*sys.argv[1:2]) as client:
    client.put_map("yard", [".....", ".###.", "....."])
    path = client.find_path("yard", (0, 1), (4, 2))
    print(f"path: cost {path.cost:g} by", *(f"{p.x:g},{p.y:g}" for p in path.points))

    agent = avoidance.Agent(
        position=common.Point(x=0.5, y=1.5), goal=common.Point(x=4.5, y=2.5), radius=0.3, speed=0.5
    )
    scene = avoidance.StepAgentsRequest(map="yard", groups=[avoidance.AgentGroup(agents=[agent])])
    for _ in range(20):
        step = client.step(scene).groups[0].agents[0]
    outcome = avoidance.StepOutcome.Name(step.outcome)
    print(f"steps: {outcome} at {step.position.x:g},{step.position.y:g}")

    visit = domains.TaskMethod(name="Politely", subtasks=["Knock()", "Enter()"])
    domain = domains.Domain(
        actions=[domains.PrimitiveTask(name="Knock"), domains.PrimitiveTask(name="Enter")],
        tasks=[domains.CompoundTask(name="Visit", methods=[visit])],
    )
    client.put_domain("guest", domain)
    print("plan:", *(action.name for action in client.find_plan("guest", "Visit()").actions))
