// Most tensors that Lua makes are short-lived views and small temporaries, whose main cost is allocation.
#pragma once

#include <span>

#include "lua/binding/element_type.hpp"

namespace rk::binding {

// Collected tensors and small host storages, kept for reuse by any element type. They hold a few megabytes at most.
class Spares {
 public:
  // Each drops one reference.
  void release(const ElementType& type, Tensor* tensor);
  void release(const ElementType& type, Storage* storage);

  // An empty tensor with room for `rank` sizes and strides.
  Tensor* takeTensor(const ElementType& type, int rank);
  Storage* takeStorage(const ElementType& type, long size);
  // A contiguous tensor of these sizes, or null if it would not be small and on the host.
  Tensor* takeSmallTensor(const ElementType& type, std::span<const long> sizes);

  // Frees them all, and keeps no more.
  void close();

 private:
  // A stack whose members link through a pointer field that they do not need meanwhile.
  template <class Item, Storage* Item::* link, int capacity>
  struct Pile {
    Item* top = nullptr;
    int room = capacity;

    void push(Item* item) {
      item->*link = reinterpret_cast<Storage*>(std::exchange(top, item));
      --room;
    }
    Item* pop() {
      ++room;
      return std::exchange(top, reinterpret_cast<Item*>(std::exchange(top->*link, nullptr)));
    }
  };

  static constexpr long kSmallBytes = 256;

  Pile<Tensor, &Tensor::storage, 1 << 14> tensors_;  // with their blocks for sizes and strides
  std::array<Pile<Storage, &Storage::view, 1 << 13>, kSmallBytes + 1> storages_;  // by size in bytes
  int storageRoom_ = 1 << 14;
  unsigned takenCount_ = 0;
};

}  // namespace rk::binding
