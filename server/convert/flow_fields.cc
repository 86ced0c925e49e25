#include "server/convert/flow_fields.h"

namespace wayfarer::server {

void FlowFieldToProto(const CostFlood& flood, v1::ComputeFlowFieldResponse& out) {
  // By the way in which the flood arrived; the step toward the goal leads back.
  static constexpr absl::string_view kKeys = "478963215L";
  const Rect& window = flood.window();
  RectToProto(window, *out.mutable_window());
  for (int y = window.top; y < window.bottom; ++y) {
    std::string& row = *out.add_steps();
    row.resize(window.width(), '-');
    for (Cell cell{window.left, y}; cell.x < window.right; ++cell.x) {
      if (flood.At(cell) == kNoPath) continue;
      const uint8_t arrival = flood.ArrivalAt(cell);
      row[cell.x - window.left] = kKeys[arrival];
      if (arrival != CostFlood::kLink) continue;
      const Cell far_end = flood.Before(cell);
      for (const int number : {cell.x, cell.y, far_end.x, far_end.y}) out.add_link_ends(number);
    }
  }
}

void FlowCostsToProto(const CostFlood& flood, const StepCosts& costs, const Measure& measure,
                      v1::ComputeFlowFieldResponse& out) {
  const Rect& window = flood.window();
  out.mutable_costs()->Reserve(window.width() * window.height());
  for (int y = window.top; y < window.bottom; ++y) {
    for (int x = window.left; x < window.right; ++x) {
      const Cost cost = flood.At({x, y});
      out.mutable_costs()->AddAlreadyReserved(
          cost == kNoPath ? -1 : measure.FromCells(costs.ToLength(cost)));
    }
  }
}

}  // namespace wayfarer::server
