#pragma once

#include <atomic>
#include <string>

#include "absl/types/span.h"
#include "core/htn/search/planner.h"
#include "core/status.h"
#include "wayfarer/v1/planner_service.pb.h"

namespace wayfarer::server {

// The actions of some consecutive agents of a batch, with words of their own.
struct PackedActions {
  uint32_t IndexOf(std::string_view word);

  htn::Names words;
  std::vector<int32_t> counts;
  std::vector<uint32_t> actions;
};

// Joins the parts of a batch, in order.
void PackedActionsToProto(absl::Span<const PackedActions> parts, v1::BatchFindPlansResponse& out);

// Writes the planner's results into one reply, and keeps count of the memory that they take.
class PlanWriter {
 public:
  // `reply_bytes` is shared by all writers of the reply. Both must outlive the writer.
  PlanWriter(const htn::World& world, std::atomic<size_t>& reply_bytes)
      : world_(world), reply_bytes_(reply_bytes) {}

  // The outcome, cost, rank and any explanation.
  void WriteResult(const htn::PlanResult& result, v1::Plan& out);
  void WriteActions(const htn::Plan& plan, v1::Plan& out);
  void WriteActions(const htn::Plan& plan, PackedActions& out);
  void WriteTree(const htn::Plan& plan, v1::Plan& out);
  // The world as it is now.
  void WriteState(v1::World& out);
  void WriteFailure(const htn::Failure& failure, v1::FailedCondition& out);

  // Returns by how many bytes the reply has grown, in whole mebibytes as it passes them. Fails if
  // it has grown past its limit, in which case parts are missing.
  absl::StatusOr<size_t> Finish();

 private:
  static constexpr size_t kMostBytes = size_t{256} << 20;

  // Counts a string or a message. False once this writer alone has passed the limit.
  bool Count(size_t length = 0) {
    constexpr size_t kBytesOfAnItem = 48;
    return (bytes_ += kBytesOfAnItem + length) <= kMostBytes;
  }
  void Write(const std::string& text, std::string* out);
  // Valid until the next call.
  const std::string& ArgumentText(const htn::Plan& plan, const htn::Plan::Node& node,
                                  uint32_t position);
  template <typename Message>
  void WriteTask(const htn::Plan& plan, const htn::Plan::Node& node, Message& out);

  const htn::World& world_;
  std::atomic<size_t>& reply_bytes_;
  size_t bytes_ = 0;
  std::string number_;
};

}  // namespace wayfarer::server
