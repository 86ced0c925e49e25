#include "clients/cli/arguments.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace wayfarer::cli {

absl::StatusOr<v1::Point> ParsePoint(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  double x = 0;
  double y = 0;
  if (parts.size() != 2 || !absl::SimpleAtod(parts[0], &x) || !absl::SimpleAtod(parts[1], &y)) {
    return Invalid("%s is no point; write X,Y, such as 3,14", Quoted(text));
  }
  v1::Point point;
  point.set_x(x);
  point.set_y(y);
  return point;
}

absl::StatusOr<v1::Rect> ParseRect(absl::string_view text) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  std::array numbers = {0, 0, 1, 1};
  bool valid = parts.size() == 2 || parts.size() == 4;
  for (size_t i = 0; valid && i < parts.size(); ++i) {
    valid = absl::SimpleAtoi(parts[i], &numbers[i]);
  }
  if (!valid) {
    return Invalid("%s is no rectangle; write X,Y or X,Y,W,H in whole cells", Quoted(text));
  }
  v1::Rect rect;
  rect.set_x(numbers[0]);
  rect.set_y(numbers[1]);
  rect.set_width(numbers[2]);
  rect.set_height(numbers[3]);
  return rect;
}

absl::Status ParsePoints(const std::vector<std::string>& texts,
                         google::protobuf::RepeatedPtrField<v1::Point>& points) {
  for (const std::string& text : texts) {
    WAYFARER_ASSIGN(*points.Add(), ParsePoint(text));
  }
  return absl::OkStatus();
}

absl::Status CheckPixels(int pixels) {
  constexpr int kFewest = 16;
  constexpr int kMost = 8192;
  if (pixels >= kFewest && pixels <= kMost) return absl::OkStatus();
  return Invalid("--pixels: is %d, but must be from %d to %d", pixels, kFewest, kMost);
}

Command& WriteArguments::AddTo(Command& command, const std::string& kind) {
  return command.Required("NAME", name, "The " + kind)
      .Optional("--expect-version", expected,
                "Fail unless the " + kind + " is at this version; 0 if there must be none");
}

void ViewArguments::AddTo(Command& command) {
  command.Required("NAME", map, "The map")
      .Optional("--size", size, "The side of the agent's square, in cells")
      .Optional("--block", blocked, "X,Y[,W,H]: cells to treat as blocked; may be repeated")
      .Optional("--close", closed, "A door to treat as closed; may be repeated")
      .Flag("--world", world, "Measure points and lengths in the world, not in cells");
}

absl::StatusOr<v1::View> ViewArguments::View() const {
  if (size < 1) return Invalid("--size: is %d; an agent is at least 1 cell wide", size);
  v1::View view;
  view.set_agent_size(size);
  for (const std::string& door : closed) view.add_closed_doors(door);
  for (const std::string& text : blocked) {
    WAYFARER_ASSIGN(*view.add_blocked(), Within("--block", ParseRect(text)));
  }
  return view;
}

}  // namespace wayfarer::cli
