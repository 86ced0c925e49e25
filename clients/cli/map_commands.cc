#include <unistd.h>

#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/cli/arguments.h"
#include "clients/cli/drawing.h"
#include "clients/cli/report.h"
#include "clients/import/map_file.h"

namespace wayfarer::cli {
namespace {

// X,Y[,W,H]=COST
absl::StatusOr<v1::CostPatch> ParseCostPatch(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  v1::CostPatch patch;
  double cost = 0;
  if (!absl::SimpleAtod(parts.second, &cost)) {
    return Invalid("%s is no cost; write X,Y[,W,H]=COST", Quoted(text));
  }
  patch.set_cost(cost);
  WAYFARER_ASSIGN(*patch.mutable_rect(), ParseRect(parts.first));
  return patch;
}

// NAME=X,Y[,W,H]
absl::StatusOr<v1::Door> ParseDoor(absl::string_view text) {
  const size_t equals = text.rfind('=');
  if (equals == absl::string_view::npos) {
    return Invalid("%s is no door; write NAME=X,Y[,W,H]", Quoted(text));
  }
  v1::Door door;
  door.set_name(std::string{text.substr(0, equals)});
  WAYFARER_ASSIGN(*door.mutable_rect(), ParseRect(text.substr(equals + 1)));
  return door;
}

// X,Y:X,Y=COST
absl::StatusOr<v1::Link> ParseLink(absl::string_view text, bool one_way) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, absl::ByAnyChar(":="));
  double cost = 0;
  if (parts.size() != 3 || !absl::SimpleAtod(parts[2], &cost)) {
    return Invalid("%s is no link; write X,Y:X,Y=COST", Quoted(text));
  }
  v1::Link link;
  WAYFARER_ASSIGN(*link.mutable_start(), ParsePoint(parts[0]));
  WAYFARER_ASSIGN(*link.mutable_end(), ParsePoint(parts[1]));
  link.set_cost(cost);
  link.set_one_way(one_way);
  return link;
}

// What put and edit share.
struct VersionArguments : WriteArguments {
  void AddTo(Command& command) {
    WriteArguments::AddTo(command, "map")
        .Flag("--wait", wait, "Wait until each index is ready or skipped");
  }

  template <typename Request>
  absl::Status Send(Session& session, Request request) const {
    request.MergeFrom(NewRequest<Request>());
    WAYFARER_ASSIGN(const auto response, session.client().Call(request));
    v1::MapInfo info = response.info();
    if (wait) {
      const bool terminal = isatty(STDERR_FILENO) != 0;
      const auto show = [&](const std::string& line) {
        if (terminal) std::cerr << "\r\033[K" << line;
      };
      const auto indexed = session.client().WaitUntilIndexed(
          name, info.version(), [&](const v1::MapInfo& now) { show(ProgressLine(now)); });
      show("");
      WAYFARER_ASSIGN(info, indexed);
    }
    session.Print(info, wait ? MapDetails(info) : MapSummary(info));
    return absl::OkStatus();
  }

  bool wait = false;
};

struct PutArguments : VersionArguments {
  // Adds what the options say beyond the file.
  absl::StatusOr<v1::Map> Completed(v1::Map map) const {
    v1::DiagonalRule rule{};
    const bool given =
        v1::DiagonalRule_Parse("DIAGONAL_RULE_" + absl::AsciiStrToUpper(diagonal), &rule);
    map.set_diagonal(given ? rule : v1::DIAGONAL_RULE_STRICT);
    map.mutable_agent_sizes()->Add(sizes.begin(), sizes.end());
    if (cell_size) map.set_cell_size(*cell_size);
    if (!origin.empty()) {
      WAYFARER_ASSIGN(*map.mutable_origin(), ParsePoint(origin));
    }
    for (const std::string& text : costs) {
      WAYFARER_ASSIGN(*map.add_cost_patches(), ParseCostPatch(text));
    }
    for (const std::string& text : doors) {
      WAYFARER_ASSIGN(*map.add_doors(), ParseDoor(text));
    }
    for (const auto* texts : {&links, &one_way_links}) {
      for (const std::string& text : *texts) {
        WAYFARER_ASSIGN(*map.add_links(), ParseLink(text, texts == &one_way_links));
      }
    }
    return map;
  }

  std::string file;
  client::ImportOptions import;
  std::string diagonal = "strict";
  std::vector<int> sizes;
  std::string origin;
  std::optional<double> cell_size;
  std::vector<std::string> costs, doors, links, one_way_links;
};

void AddMapPut(Command put, Session& session) {
  auto& args = put.Arguments<PutArguments>();
  args.AddTo(put);
  put.Required("FILE", args.file, "A Tiled, LDtk, PNG, CSV, text or Moving AI map")
      .Optional("--blocked", args.import.blocked,
                "What is blocked: layer:NAME, value:A,B, property:NAME, object:NAME or any")
      .Optional("--open", args.import.open,
                "What is open, picked as for --blocked; the rest is blocked")
      .Optional("--terrain", args.import.terrain, "SELECTOR=COST: a terrain cost for what it picks")
      .Optional("--cost-property", args.import.cost_property,
                "A property of tiles or objects that holds their terrain cost")
      .Optional("--doors", args.import.doors, "What is a door, picked as for --blocked")
      .Optional("--level", args.import.level, "Which level of an LDtk project")
      .Choice("--diagonal", args.diagonal, {"strict", "one", "always", "never"},
              "How many sides of a diagonal step must be open: both, one, none; or no such steps")
      .Optional("--size", args.sizes,
                "An agent size that gets the fastest indexes; may be repeated")
      .Optional("--origin", args.origin, "X,Y: where the map's top-left corner lies in the world")
      .Optional("--cell-size", args.cell_size, "The side of a cell in the world")
      .Optional("--cost", args.costs, "X,Y[,W,H]=COST: a terrain cost; may be repeated")
      .Optional("--door", args.doors, "NAME=X,Y[,W,H]: a door; may be repeated")
      .Optional("--link", args.links, "X,Y:X,Y=COST: a two-way link; may be repeated")
      .Optional("--one-way-link", args.one_way_links,
                "X,Y:X,Y=COST: a one-way link; may be repeated")
      .Does([&] {
        v1::PutMapRequest request;
        WAYFARER_ASSIGN(client::ImportedMap imported, client::ImportMap(args.file, args.import));
        WAYFARER_ASSIGN(*request.mutable_map(), args.Completed(std::move(imported.map)));
        WAYFARER_TRY(args.Send(session, std::move(request)));
        (session.json() ? std::cerr : std::cout) << imported.report;
        return absl::OkStatus();
      });
}

void AddMapEdit(Command edit, Session& session) {
  struct EditArguments : VersionArguments {
    v1::EditMapRequest request;
    absl::Status status;
  };
  auto& args = edit.Arguments<EditArguments>();
  args.AddTo(edit);
  const auto adds = [&args](auto parse, auto field) {
    return [&args, parse, field](const std::string& text) {
      const auto value = parse(text);
      args.status.Update(value.status());
      if (value.ok()) *std::invoke(field, args.request.add_edits()) = *value;
    };
  };
  edit.Each("--block", adds(ParseRect, &v1::MapEdit::mutable_block), "X,Y[,W,H]: cells to block")
      .Each("--open", adds(ParseRect, &v1::MapEdit::mutable_open), "X,Y[,W,H]: cells to open")
      .Each("--cost", adds(ParseCostPatch, &v1::MapEdit::mutable_set_cost),
            "X,Y[,W,H]=COST: a terrain cost")
      .Does([&] {
        WAYFARER_TRY(args.status);
        if (args.request.edits().empty()) {
          return Invalid("say what to change with --block, --open or --cost");
        }
        return args.Send(session, args.request);
      });
}

}  // namespace

void AddMapCommands(Command& program, Session& session) {
  Command map = program.Subcommand("map", "Stores and shows maps");
  AddMapPut(map.Subcommand("put", "Uploads a map, or replaces one"), session);
  AddMapEdit(map.Subcommand("edit", "Changes cells for good, in the order given"), session);

  auto& name = map.Arguments<std::string>();
  map.Subcommand("get", "Tells a map's size, version and indexes")
      .Required("NAME", name, "The map")
      .Does([&] {
        v1::GetMapRequest request;
        request.set_name(name);
        WAYFARER_ASSIGN(const auto response, session.client().Call(request));
        session.Print(response.info(), MapDetails(response.info()));
        return absl::OkStatus();
      });
  map.Subcommand("list", "Lists all maps").Does([&] {
    WAYFARER_ASSIGN(const auto response, session.client().Call(v1::ListMapsRequest()));
    for (const v1::MapInfo& info : response.maps()) session.Print(info, MapSummary(info));
    return absl::OkStatus();
  });
  AddMapShow(map.Subcommand("show", "Draws a map, with paths and more; piped, as rows of . and #"),
             session);
  Command remove = map.Subcommand("delete", "Removes a map");
  auto& doomed = remove.Arguments<WriteArguments>();
  doomed.AddTo(remove, "map").Does([&] {
    WAYFARER_ASSIGN(const auto response,
                    session.client().Call(doomed.NewRequest<v1::DeleteMapRequest>()));
    session.Print(response, doomed.name + ": deleted\n");
    return absl::OkStatus();
  });
}

}  // namespace wayfarer::cli
