#include "core/path/large_array.h"

#include <sys/mman.h>

#include <new>

namespace wayfarer {
namespace {

constexpr std::align_val_t kCacheLine{64};
constexpr size_t kHugePage = 2 << 20;

// Large blocks come straight from the system, so that freeing one gives its memory back.
bool IsMapped(size_t bytes) { return bytes >= kHugePage / 2; }

// Linux aligns a mapping to huge pages when its length is a multiple of them.
size_t MappedLength(size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }

}  // namespace

LargeBlock AllocateLargeBlock(size_t bytes) {
  if (!IsMapped(bytes)) return {::operator new(bytes, kCacheLine), {bytes}};
  void* block = mmap(nullptr, MappedLength(bytes), PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(block, MappedLength(bytes), MADV_HUGEPAGE);
#endif
  return {block, {bytes}};
}

void LargeBlockDeleter::operator()(void* block) const {
  if (IsMapped(bytes)) {
    munmap(block, MappedLength(bytes));
  } else {
    ::operator delete(block, kCacheLine);
  }
}

}  // namespace wayfarer
