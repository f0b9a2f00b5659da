// What THC/cuda/launch.cuh and block.cuh are built on where there is no card. Threads run one after another, in a
// shuffled order, and the body of a block runs once.
#pragma once

#include "generic/core/config.hpp"
#include "standin/standin.hpp"

namespace rk::cuda::grid {

template <class Work>
void shuffled(Index count, const Work& work) {
  if (count <= 0) return;
  auto [i, step] = standin::shuffle(count);
  for (Index done = 0; done < count; ++done) {
    work(i);
    i += i + step < count ? step : step - count;
  }
}

template <class Kernel>
void start(cudaStream_t stream, Index count, const Kernel& kernel) {
  standin::enqueue(stream, [count, kernel] { shuffled(count, kernel); });
}

template <int threads, class Kernel>
void startBlocks(cudaStream_t stream, Index count, const Kernel& kernel) {
  standin::enqueue(stream, [count, kernel] { shuffled(count, [&](Index i) { kernel(i, {}); }); });
}

template <int threads>
struct Threads {
  template <class Work>
  static void each(int active, const Work& work) {
    shuffled(active, [&](Index thread) { work(int(thread)); });
  }

  // Merges as a tree, and with an idle thread's identity, as a card does.
  template <class T, class Value, class Merge>
  static T reduce(int active, T identity, const Value& value, const Merge& merge) {
    if (active <= 0) return identity;
    T values[threads];
    each(active, [&](int thread) { values[thread] = value(thread); });
    for (int gap = 1; gap < active; gap *= 2) {
      for (int i = 0; i + gap < active; i += 2 * gap) values[i] = merge(values[i], values[i + gap]);
    }
    return active < threads ? merge(values[0], identity) : values[0];
  }

  template <class T, class Value, class Merge, class Store>
  static T scan(int active, T /*identity*/, T carried, const Value& value, const Merge& merge, const Store& store) {
    T values[threads];
    each(active, [&](int thread) { values[thread] = value(thread); });
    for (int i = 1; i < active; ++i) values[i] = merge(values[i - 1], values[i]);
    each(active, [&](int thread) { store(thread, merge(carried, values[thread])); });
    return merge(carried, values[active - 1]);
  }
};

}  // namespace rk::cuda::grid
