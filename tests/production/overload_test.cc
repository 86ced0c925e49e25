#include <gmock/gmock.h>

#include <atomic>
#include <fstream>
#include <latch>
#include <map>
#include <thread>

#include "clients/cpp/busy.h"
#include "tests/harness/raw_channel.h"
#include "tests/production/rig.h"

namespace wayfarer::test {
namespace {

using ::testing::HasSubstr;
using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr char kBatchMethod[] = "/wayfarer.v1.PathService/BatchFindPaths";

// A server with the budgets that a container of 256 MiB gives, and a kernel that ends it past that.
class Capped : public ::testing::Test {
 protected:
  static constexpr int kCapMib = 256;
  static constexpr int kSide = 256;

  Capped()
      : server_({"prlimit", "--data=" + std::to_string(kCapMib << 20), "--stack=1048576",
                 Program("wayfarer-server"), "--listen", "127.0.0.1:0", "--store",
                 folder_.PathOf("store"), "--threads", "1", "--memory-mib",
                 std::to_string(kCapMib / 2), "--call-memory-mib", std::to_string(kCapMib / 4),
                 "--max-index", "jumps"}),
        address_(AddressOf(server_)),
        client_({.address = address_}) {
    Dice dice(1);
    client_.Call(PutOf("m", NoiseRows(kSide, kSide, 0.25, dice))).value();
  }

  void TearDown() override {
    ASSERT_TRUE(server_.Running()) << server_.err();
    std::ifstream status("/proc/" + std::to_string(server_.pid()) + "/status");
    int peak_kib = 0;
    for (std::string word; status >> word && word != "VmHWM:";) continue;
    status >> peak_kib;
    std::cout << "peak memory " << peak_kib / 1024 << " MiB\n";
    EXPECT_LT(peak_kib / 1024, kCapMib);
  }

  // Slow queries, with `padding` more that cost only their bytes.
  static std::string Batch(int padding) {
    Dice dice(2);
    v1::BatchFindPathsRequest request;
    request.set_map("m");
    v1::QueryGroup& group = *request.add_groups();
    for (int i = 0; i < 4 * 100; ++i) group.add_ends(dice.Below(kSide));
    for (int i = 0; i < 4 * padding; ++i) group.add_ends(-1);
    return request.SerializeAsString();
  }

  // Offers the batch at ten times the rate at which the server answers it, for three seconds.
  void Flood(const std::string& batch, std::chrono::milliseconds timeout) {
    const std::array channels = {RawChannel(address_), RawChannel(address_), RawChannel(address_)};
    const double cpu_before = server_.CpuSeconds();
    for (int i = 0; i < 10; ++i) ASSERT_EQ(channels[0].Call(kBatchMethod, batch), absl::OkStatus());
    const Seconds service_time((server_.CpuSeconds() - cpu_before) / 10);

    const int count = Seconds(3) / (service_time / 10);
    std::vector<absl::Status> outcomes(count);
    std::latch ended(count);
    std::atomic<bool> flooding = true;
    Seconds slowest_check{};
    std::thread prober([&] {
      for (; flooding; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        const Clock::time_point asked = Clock::now();
        EXPECT_EQ(client_.CheckHealth(), absl::OkStatus());
        slowest_check = std::max<Seconds>(slowest_check, Clock::now() - asked);
      }
    });
    const Clock::time_point began = Clock::now();
    for (int i = 0; i < count; ++i) {
      std::this_thread::sleep_until(began + i * service_time / 10);
      channels[i % channels.size()].Start(kBatchMethod, batch, timeout,
                                          [&, i](absl::Status status) {
                                            outcomes[i] = std::move(status);
                                            ended.count_down();
                                          });
    }
    const Seconds offered_in = Clock::now() - began;
    ended.wait();
    flooding = false;
    prober.join();

    std::map<absl::StatusCode, int> codes;
    for (const absl::Status& status : outcomes) {
      ++codes[status.code()];
      ASSERT_TRUE(status.ok() || absl::IsResourceExhausted(status) ||
                  absl::IsDeadlineExceeded(status))
          << status;
    }
    std::cout << count << " calls of " << 1000 * service_time.count() << " ms in "
              << offered_in.count() << " s: " << ::testing::PrintToString(codes)
              << "; slowest health check " << slowest_check.count() << " s\n";
    EXPECT_GT(codes[absl::StatusCode::kOk], count / 100);
    EXPECT_GT(codes[absl::StatusCode::kResourceExhausted], count / 3);
    for (const RawChannel& channel : channels) {
      EXPECT_EQ(channel.Call(kBatchMethod, batch), absl::OkStatus());
    }
  }

  ScratchFolder folder_;
  Process server_;
  std::string address_;
  client::Client client_;
};

TEST_F(Capped, ShedsSmallCallsWithShortDeadlines) { Flood(Batch(0), std::chrono::seconds(1)); }

TEST_F(Capped, ShedsLargeCallsThatWouldWait) { Flood(Batch(12'000), std::chrono::minutes(1)); }

TEST_F(Capped, RefusesWhatWouldNotFit) {
  const RawChannel channel(address_);
  const auto repeated = [](const std::string& field, int times) {
    std::string bytes;
    for (int i = 0; i < times; ++i) bytes += field;
    return bytes;
  };
  const auto refusal = [](const absl::Status& status) {
    EXPECT_TRUE(absl::IsResourceExhausted(status) && !client::IsBusy(status)) << status;
    return status.ToString();
  };
  EXPECT_THAT(refusal(channel.Call(kBatchMethod, std::string(17 << 20, 'x'))), HasSubstr("larger"));
  v1::BatchFindPathsRequest one_group;
  one_group.add_groups();
  for (const std::string& field : {one_group.SerializeAsString(), std::string("\x72\0", 2)}) {
    EXPECT_THAT(refusal(channel.Call(kBatchMethod, repeated(field, 7 << 20))),
                HasSubstr("once parsed"));
  }
  EXPECT_THAT(channel.Call(kBatchMethod, "\xFF\xFF").ToString(), HasSubstr("is not a valid"));

  ASSERT_TRUE(client_.Call(PutOf("corridor", {std::string(60, '.')})).ok());
  v1::BatchFindPathsRequest wordy;
  wordy.set_map("corridor");
  wordy.set_units(v1::UNITS_WORLD);
  wordy.mutable_options()->set_form(v1::PATH_FORM_CELLS);
  v1::QueryGroup& group = *wordy.add_groups();
  for (int i = 0; i < 65'536; ++i) {
    for (const double number : {0.5, 0.5, 59.5, 0.5}) group.add_ends(number);
  }
  EXPECT_THAT(refusal(client_.Call(wordy).status()), HasSubstr("the reply"));

  // Open maps, which take few bytes to upload.
  const auto put = [&](const std::string& name, int side, double corner_cost = 1) {
    v1::PutMapRequest request;
    request.set_name(name);
    v1::PackedCells& cells = *request.mutable_map()->mutable_packed();
    cells.set_width(side);
    cells.set_height(side);
    cells.set_blocked(std::string(side * side / 8, '\0'));
    if (corner_cost != 1) {
      v1::CostPatch& patch = *request.mutable_map()->add_cost_patches();
      patch.mutable_rect();
      patch.set_cost(corner_cost);
    }
    return client_.Call(request).status();
  };
  // One cheap cell makes the estimate useless, so the search would visit all nine million.
  ASSERT_EQ(put("large", 3072, 0.01), absl::OkStatus());
  EXPECT_EQ(client_.Call(PathOf("large", {1, 1}, {3071, 3071})).value().path().outcome(),
            v1::PATH_OUTCOME_OVER_BUDGET);
  v1::ComputeFlowFieldRequest flow;
  flow.set_map("large");
  *flow.add_goals() = PathOf("", {1, 1}, {}).start();
  EXPECT_THAT(refusal(client_.Call(flow).status()), HasSubstr("the flow field"));

  absl::Status status;
  for (int i = 0; i < 100 && status.ok(); ++i) status = put("more" + std::to_string(i), 8192);
  EXPECT_THAT(refusal(status), HasSubstr("memory budget"));
  EXPECT_THAT(refusal(put("largest", 8192, 2)), HasSubstr("copying the map"));
  EXPECT_TRUE(client_.Call(PathOf("m", {0, 0}, {9, 9})).ok());
}

}  // namespace
}  // namespace wayfarer::test
