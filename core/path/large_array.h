#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace wayfarer {

struct LargeBlockDeleter {
  size_t bytes = 0;
  void operator()(void* block) const;
};
using LargeBlock = std::unique_ptr<void, LargeBlockDeleter>;

// Aligned to a cache line. Throws std::bad_alloc as `new` does.
LargeBlock AllocateLargeBlock(size_t bytes);

// A fixed number of uninitialised values, on huge pages where the system has them. Indexes are read
// at random, so on small pages most reads would miss the TLB as well as the cache.
template <typename T>
class LargeArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  LargeArray() = default;
  explicit LargeArray(size_t size) : block_(AllocateLargeBlock(size * sizeof(T))) {}

  size_t bytes() const { return block_.get_deleter().bytes; }
  size_t size() const { return bytes() / sizeof(T); }
  T* data() { return static_cast<T*>(block_.get()); }
  const T* data() const { return static_cast<const T*>(block_.get()); }
  T& operator[](size_t i) { return data()[i]; }
  const T& operator[](size_t i) const { return data()[i]; }

 private:
  LargeBlock block_;
};

}  // namespace wayfarer
