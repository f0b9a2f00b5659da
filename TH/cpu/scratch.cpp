// Each thread keeps its last few scratch blocks. malloc would hand large ones back to the system,
// and every call would pay for its page faults again.
#include <algorithm>
#include <cstdint>

#include "TH/cpu/device.hpp"
#include "TH/cpu/isa.hpp"
#include "generic/core/heap.hpp"

namespace rk::cpu {
namespace {

constexpr int mostBlocksKept = 12;
constexpr Index mostBytesKept = Index{96} << 20;
constexpr Index smallestBlock = 4096;

// Stands in front of the memory that is handed out.
struct alignas(maxVectorBytes) Block {
  Index capacity;
};

class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    while (count_ > 0) heap::free(remove(0));
  }

  Block* take(Index bytes) {
    int best = -1;
    for (int b = count_ - 1; b >= 0; --b) {
      const Index capacity = blocks_[b]->capacity;
      if (capacity >= bytes && (best < 0 || capacity < blocks_[best]->capacity)) best = b;
    }
    if (best >= 0) return remove(best);
    // Nothing fits, so the new block replaces a smaller one rather than adding to the pool.
    if (count_ > 0) heap::free(remove(0));
    return new (heap::allocate(bytes + 2 * Index{maxVectorBytes})) Block{bytes};
  }

  void keep(Block* block) {
    if (block->capacity > mostBytesKept) return heap::free(block);
    while (count_ == mostBlocksKept || bytes_ + block->capacity > mostBytesKept) heap::free(remove(0));
    blocks_[count_++] = block;
    bytes_ += block->capacity;
  }

 private:
  Block* remove(int index) {
    Block* block = blocks_[index];
    std::copy(blocks_ + index + 1, blocks_ + count_, blocks_ + index);
    --count_;
    bytes_ -= block->capacity;
    return block;
  }

  Block* blocks_[mostBlocksKept] = {};  // oldest first
  int count_ = 0;
  Index bytes_ = 0;
};

thread_local Pool pool;

}  // namespace

void* acquireScratch(Device, Index bytes) { return pool.take(larger(bytes, smallestBlock)) + 1; }

void releaseScratch(Device, void* block) { pool.keep(static_cast<Block*>(block) - 1); }

}  // namespace rk::cpu
