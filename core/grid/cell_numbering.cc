#include "core/grid/cell_numbering.h"

#include <utility>

namespace wayfarer {

CellNumbering::CellNumbering(BitGrid cells)
    : cells_(std::move(cells)),
      before_(static_cast<size_t>(cells_.height()) * cells_.words_per_row()) {
  for (size_t word = 0; word < before_.size(); ++word) {
    before_[word] = count_;
    count_ += std::popcount(cells_.Row(0)[word]);
  }
}

}  // namespace wayfarer
