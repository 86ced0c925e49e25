// Makes each kind of call, straight from the .proto files: a path, avoidance steps and a plan.
// Usage: node tour.js [HOST:PORT [PROTO_FOLDER]]
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [
  address = "127.0.0.1:50051",
  protoFolder = fileURLToPath(new URL("../../../proto", import.meta.url)),
] = process.argv.slice(2);

const files = ["map", "path", "avoidance", "planner"].map((s) => `wayfarer/v1/${s}_service.proto`);
const api = grpc.loadPackageDefinition(
  protoLoader.loadSync(files, { includeDirs: [protoFolder], enums: String, defaults: true }),
).wayfarer.v1;

// Returns call(method, request), which promises the response.
function connect(Service) {
  const stub = new Service(address, grpc.credentials.createInsecure(), {
    "grpc.max_receive_message_length": -1,
  });
  return (method, request) =>
    promisify(stub[method]).call(stub, request, { deadline: Date.now() + 30_000 });
}
const maps = connect(api.MapService);
const paths = connect(api.PathService);
const avoidance = connect(api.AvoidanceService);
const planner = connect(api.PlannerService);
const text = ({ x, y }) => `${x},${y}`;

await maps("putMap", { name: "yard", map: { rows: [".....", ".###.", "....."] } });
const { path } = await paths("findPath", {
  map: "yard",
  start: { x: 0, y: 1 },
  goal: { x: 4, y: 2 },
});
console.log(`path: cost ${path.cost} by`, ...path.points.map(text));

const agent = { position: { x: 0.5, y: 1.5 }, goal: { x: 4.5, y: 2.5 }, radius: 0.3, speed: 0.5 };
let step;
for (let tick = 0; tick < 20; ++tick) {
  const reply = await avoidance("stepAgents", { map: "yard", groups: [{ agents: [agent] }] });
  step = reply.groups[0].agents[0];
  agent.position = step.position;
  agent.state = step.state;
}
console.log(`steps: ${step.outcome} at ${text(step.position)}`);

await planner("putDomain", {
  name: "guest",
  domain: {
    actions: [{ name: "Knock" }, { name: "Enter" }],
    tasks: [{ name: "Visit", methods: [{ name: "Politely", subtasks: ["Knock()", "Enter()"] }] }],
  },
});
const { plan } = await planner("findPlan", { domain: "guest", tasks: ["Visit()"] });
console.log("plan:", ...plan.actions.map((action) => action.name));
