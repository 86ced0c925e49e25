#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/path/workers.h"
#include "server/runtime/traffic.h"

namespace wayfarer::server {

enum class Priority : uint8_t {
  kNormal,
  kBackground,  // Gives way to normal threads.
};

// Names the calling thread and sets its priority.
void SetUpThread(const std::string& name, Priority priority);

// A fixed number of threads and a bounded queue. Any thread may call it.
class ThreadPool {
 public:
  struct Options {
    std::string name;
    int threads = 1;
    size_t max_queued = 1024;
    Priority priority = Priority::kNormal;
  };

  explicit ThreadPool(Options options);
  ~ThreadPool();  // Runs what is queued, and waits for it.

  // Returns false, and drops the task, if the queue is full.
  [[nodiscard]] bool TrySubmit(std::function<void()> task);

  const Options& options() const { return options_; }
  size_t queued() const;

 private:
  void Work();

  const Options options_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> queue_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

// Runs a loop on the calling thread and on up to `count - 1` threads of a pool. The caller never
// waits for a thread to become free, so the pool's own tasks may use this too.
class PoolWorkers final : public Workers {
 public:
  // The last thread rests while `yield_to` is recent. A low priority is not enough for that: the
  // kernel may let a thread use up its time slice before one that has just woken gets the core.
  PoolWorkers(ThreadPool& pool, int count, const Traffic* yield_to = nullptr)
      : pool_(pool), count_(count), yield_to_(yield_to) {}

  int count() const override { return count_; }
  void ForEach(size_t items, Body body) override;

 private:
  ThreadPool& pool_;
  const int count_;
  const Traffic* const yield_to_;
};

}  // namespace wayfarer::server
