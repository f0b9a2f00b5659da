#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "test/runtime/support.hpp"

namespace {

using Longs = std::vector<long>;

// A view, with a random layout, of a storage in which each element holds its own offset.
struct View {
  View(const Longs& shape, std::mt19937& random) : sizes(shape), strides(shape.size()) {
    Longs order(sizes.size());
    std::iota(order.rbegin(), order.rend(), 0);
    if (random() % 2) std::shuffle(order.begin(), order.end(), random);
    long span = 1;
    for (long dim : order) {
      strides[dim] = random() % 8 ? span += random() % 4 == 0 : 0;
      span *= sizes[dim];
    }
    offsets.resize(span + 1);
    std::iota(offsets.begin(), offsets.end(), -1);
    storage.data = offsets.data();
    tensor = {sizes.data(), strides.data(), static_cast<int>(sizes.size()), &storage, 1, 1, 0};
  }

  long count() { return THSize_nElement(tensor.nDimension, tensor.size); }

  long indexAlong(long dim, long position) const {
    for (long inner = tensor.nDimension - 1; inner > dim; --inner) position /= sizes[inner];
    return position % sizes[dim];
  }

  Longs inLogicalOrder() {
    Longs values(count());
    for (long position = 0; position < count(); ++position) {
      for (long dim = 0; dim < tensor.nDimension; ++dim) values[position] += indexAlong(dim, position) * strides[dim];
    }
    return values;
  }

  Longs sizes, strides, offsets;
  THLongStorage storage{};
  THLongTensor tensor{};
};

Longs randomShape(std::mt19937& random) {
  Longs shape(1 + random() % 4);
  for (long& size : shape) size = 1 + random() % 4;
  return shape;
}

}  // namespace

TEST_CASE("TH_TENSOR_APPLY visits elements in logical order") {
  std::mt19937 random(GENERATE(range(0, 200)));
  const Longs shape = randomShape(random);
  View first(shape, random), second({shape.rbegin(), shape.rend()}, random), third({first.count()}, random);
  THLongTensor *a = &first.tensor, *b = &second.tensor, *c = &third.tensor;
  Longs seenA, seenB, seenC;

  SECTION("one at a time") {
    TH_TENSOR_APPLY3(long, a, long, b, long, c, seenA.push_back(*a_data); seenB.push_back(*b_data);
                     seenC.push_back(*c_data);)
  }
  SECTION("a run at a time") {
    TH_TENSOR_APPLY(long, c, for (long i = 0; i < c_size; ++i) seenC.push_back(c_data[i * c_stride]); break;)
    TH_TENSOR_APPLY2(long, a, long, b, {
      const long length = THMin(a_size - a_i, b_size - b_i);
      for (long i = 0; i < length; ++i, a_data += a_stride, b_data += b_stride) {
        seenA.push_back(*a_data);
        seenB.push_back(*b_data);
      }
      a_i += length;
      b_i += length;
      break;
    })
  }
  CHECK(seenA == first.inLogicalOrder());
  CHECK(seenB == second.inLogicalOrder());
  CHECK(seenC == third.inLogicalOrder());
}

TEST_CASE("TH_TENSOR_APPLY_D knows the index along its dimension") {
  std::mt19937 random(GENERATE(range(0, 200)));
  View view(randomShape(random), random);
  THLongTensor* t = &view.tensor;
  const int dim = random() % t->nDimension;
  Longs seen;
  long wrong = 0;
  TH_TENSOR_APPLY_D(long, t, dim, wrong += *t_dimOffset != view.indexAlong(dim, seen.size()); seen.push_back(*t_data);)
  CHECK(wrong == 0);
  CHECK(seen == view.inLogicalOrder());
}

TEST_CASE("TH_TENSOR_DIM_APPLY visits each line once") {
  std::mt19937 random(GENERATE(range(0, 200)));
  Longs shape = randomShape(random);
  const int dim = random() % shape.size();
  View first(shape, random), second(shape, random);
  shape[dim] = 1;
  View third(shape, random);
  THLongTensor *a = &first.tensor, *b = &second.tensor, *c = &third.tensor;
  long line = 0, wrong = 0;
  TH_TENSOR_DIM_APPLY3(long, a, long, b, long, c, dim, {
    const long* index = TH_TENSOR_DIM_APPLY_counter;
    long rest = line++;
    for (size_t axis = 0; axis < shape.size(); rest /= shape[axis++]) wrong += index[axis] != rest % shape[axis];
    const auto start = [&](View& view) {
      return std::inner_product(view.strides.begin(), view.strides.end(), index, 0L);
    };
    wrong += *a_data != start(first) || *b_data != start(second) || *c_data != start(third);
    wrong += a_size != a->size[dim] || b_stride != b->stride[dim] || c_size != 1;
  })
  CHECK(line == third.count());
  CHECK(wrong == 0);
}

TEST_CASE("the loops' edge cases") {
  std::mt19937 random(1);
  View matrix({2, 3}, random), vector({5}, random), square({3, 3}, random);
  THLongTensor nothing{}, *empty = &nothing, *m = &matrix.tensor, *v = &vector.tensor, *s = &square.tensor;
  int visits = 0;
  TH_TENSOR_APPLY(long, empty, ++visits;)
  CHECK(visits == 0);
  TH_TENSOR_APPLY(long, m, if (++visits < 4) continue; TH_TENSOR_APPLY_hasFinished = 1; break;)
  CHECK(visits == 4);
  TH_TENSOR_DIM_APPLY(long, m, 0, ++visits; break;)
  CHECK(visits == 5);

  CHECK_RAISES(TH_TENSOR_APPLY2(long, m, long, v, ;), "inconsistent tensor size, expected m [2 x 3] and v [5]");
  CHECK_RAISES(TH_TENSOR_APPLY2(long, empty, long, v, ;), "inconsistent tensor size");
  CHECK_RAISES(TH_TENSOR_DIM_APPLY2(long, m, long, v, 0, ;), "number of dimensions");
  CHECK_RAISES(TH_TENSOR_DIM_APPLY2(long, m, long, s, 1, ;), "every other dimension");
  CHECK_RAISES(TH_TENSOR_DIM_APPLY(long, m, 2, ;), "invalid dimension");
}

TEST_CASE("unchecked element access") {
  std::mt19937 random(2);
  View view({2, 3, 4, 5}, random);
  THLongTensor* t = &view.tensor;
  CHECK(THTensor_fastGet4d(t, 1, 1 + 1, 3, 4) == view.inLogicalOrder().back());
  THTensor_fastSet2d(t, 1, 0, -7);
  CHECK(THTensor_fastGet1d(t, 1) == -7);
  CHECK(THTensor_fastGet3d(t, 1, 0, 0) == -7);
}
