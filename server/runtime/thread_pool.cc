#include "server/runtime/thread_pool.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <memory>
#include <utility>

namespace wayfarer::server {
namespace {

// A helper that starts after the loop has ended finds no item, and never touches the body.
struct SharedLoop {
  SharedLoop(size_t items, Workers::Body body) : items(items), body(body), left(items) {}

  void Help(int worker, const Traffic* yield_to = nullptr) {
    const auto rests = [&] { return yield_to != nullptr && yield_to->IsRecent(); };
    while (next < items) {
      size_t done = 0;
      for (size_t item = 0; !rests() && (item = next++) < items; ++done) body(item, worker);
      if (done > 0 && (left -= done) == 0) left.notify_one();
      if (rests()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }

  const size_t items;
  const Workers::Body body;
  std::atomic<size_t> next = 0;
  std::atomic<size_t> left;
};

}  // namespace

void SetUpThread(const std::string& name, Priority priority) {
  constexpr int kBackgroundNiceness = 10;
  pthread_setname_np(pthread_self(), name.c_str());
  if (priority == Priority::kBackground) setpriority(PRIO_PROCESS, gettid(), kBackgroundNiceness);
}

ThreadPool::ThreadPool(Options options) : options_(std::move(options)) {
  for (int i = 0; i < options_.threads; ++i) threads_.emplace_back(&ThreadPool::Work, this);
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

bool ThreadPool::TrySubmit(std::function<void()> task) {
  {
    const std::lock_guard lock(mutex_);
    if (queue_.size() >= options_.max_queued) return false;
    queue_.push_back(std::move(task));
  }
  changed_.notify_one();
  return true;
}

size_t ThreadPool::queued() const {
  const std::lock_guard lock(mutex_);
  return queue_.size();
}

void ThreadPool::Work() {
  SetUpThread(options_.name, options_.priority);
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    const std::function<void()> task = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    task();
  }
}

void PoolWorkers::ForEach(size_t items, Body body) {
  const auto loop = std::make_shared<SharedLoop>(items, body);
  for (int worker = 1; worker < count_ && static_cast<size_t>(worker) < items; ++worker) {
    const Traffic* yield_to = worker == count_ - 1 ? yield_to_ : nullptr;
    if (!pool_.TrySubmit([=] { loop->Help(worker, yield_to); })) break;
  }
  loop->Help(0);
  while (const size_t left = loop->left) loop->left.wait(left);
}

}  // namespace wayfarer::server
