#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/import/level.h"
#include "core/grid/bit_grid.h"

namespace wayfarer::client {

// Picks cells and objects of a level. Letter case counts only in values of one character.
//
//   any                    whatever is not empty
//   value:A,B,3..7         cells with one of these values
//   property:NAME[=VALUE]  tiles and objects that have it; without a value, other than false or 0
//   object:NAME            objects of that class or name
//   layer:NAME[/...]       any of these on one layer, or in one group, only
class Selector {
 public:
  static absl::StatusOr<Selector> Parse(absl::string_view text);

  struct Selection {
    BitGrid tiles;
    std::vector<const Shape*> shapes;
  };

  // Fails if the level has no such layer, or lacks what it takes to tell.
  absl::StatusOr<Selection> Select(const Level& level) const;

  // Whether it takes all that there is, so that finding nothing is no sign of a mistake.
  bool takes_all() const { return kind_ == Kind::kAny; }

 private:
  enum class Kind : uint8_t { kAny, kValue, kProperty, kObject };

  bool Takes(const Layer& layer) const;
  bool Takes(Code code, const Level& level) const;
  bool Takes(const Shape& shape) const;
  bool Takes(const Properties& properties) const;

  std::optional<std::string> layer_;
  Kind kind_ = Kind::kAny;
  std::string argument_;
};

}  // namespace wayfarer::client
