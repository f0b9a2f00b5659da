#include "generic/core/layout.hpp"

#include <utility>

#include "generic/core/error.hpp"

namespace rk {

Dims contiguousStrides(Sizes shape) {
  Dims strides = shape;
  Index count = 1;
  bool overflow = false;
  for (int d = strides.rank() - 1; d >= 0; --d) {
    strides[d] = count;
    overflow |= __builtin_mul_overflow(count, shape[d], &count);
  }
  require(!overflow && !__builtin_mul_overflow(count, Index{sizeof(double)}, &count), "size {} is too large", shape);
  return strides;
}

bool restride(const Operand& operand, Sizes shape, Index* strides) {
  // Takes the new dimensions, innermost first, out of runs of old ones that merge into one.
  int old = operand.rank - 1;
  Index remaining = 1;
  Index stride = 1;
  for (int d = int(shape.size()) - 1; d >= 0; --d) {
    while (remaining != shape[d] && (remaining < shape[d] || remaining % shape[d] != 0)) {
      if (old < 0) return false;
      if (operand.size[old] != 1) {
        if (remaining == 1) stride = operand.stride[old];
        if (operand.stride[old] != stride * remaining) return false;
        remaining *= operand.size[old];
      }
      --old;
    }
    strides[d] = stride;
    stride *= shape[d];
    remaining = remaining == shape[d] ? 1 : remaining / shape[d];
  }
  return true;
}

bool sameButForOnes(Sizes a, Sizes b) {
  const auto withoutOnes = [](Sizes shape) {
    Dims kept;
    for (const Index size : shape) {
      if (size != 1) kept.append(size);
    }
    return kept;
  };
  return a.empty() == b.empty() && withoutOnes(a) == withoutOnes(b);
}

Dims inferredShape(Sizes sizes, Index count) {
  Dims shape = sizes;
  int unknown = -1;
  Index known = sizes.empty() ? 0 : 1;
  bool valid = true;
  for (int d = 0; d < shape.rank(); ++d) {
    if (shape[d] == -1) {
      requireArg(unknown < 0, 2, "only one dimension can be inferred");
      unknown = d;
    } else {
      valid &= shape[d] >= 0 && !__builtin_mul_overflow(known, shape[d], &known);
    }
  }
  valid &= unknown < 0 ? known == count : known > 0 && count % known == 0;
  requireArg(valid, 2, "size {} is invalid for input with {} elements", sizes, count);
  if (unknown >= 0) shape[unknown] = count / known;
  return shape;
}

Dims broadcastShape(Sizes a, Sizes b) {
  if (a.size() < b.size()) return broadcastShape(b, a);
  Dims shape = a;
  for (int d = int(a.size() - b.size()); const Index size : b) {
    require(size == shape[d] || size == 1 || shape[d] == 1, "size mismatch: {} and {} do not expand to one size", a, b);
    if (size != 1) shape[d] = size;
    ++d;
  }
  return shape;
}

void Layout::narrowInPlace(int d, Index first, Index size, Index step) {
  data += first * strides[d] * sizeOf(type);
  shape[d] = size;
  strides[d] *= step;
}

void Layout::selectInPlace(int d, Index index) {
  narrowInPlace(d, index, 1);
  if (rank() == 1) return;  // no dimensions would mean no elements
  shape.erase(d);
  strides.erase(d);
}

void Layout::transposeInPlace(int a, int b) {
  std::swap(shape[a], shape[b]);
  std::swap(strides[a], strides[b]);
}

void Layout::permuteInPlace(Sizes order) {
  const Layout old = *this;
  for (int d = 0; d < rank(); ++d) {
    shape[d] = old.shape[order[d]];
    strides[d] = old.strides[order[d]];
  }
}

void Layout::unsqueezeInPlace(int d) {
  strides.insert(d, d < rank() ? shape[d] * strides[d] : 1);
  shape.insert(d, 1);
}

void Layout::unfoldInPlace(int d, Index size, Index step, Index dilation) {
  shape.append(size);
  strides.append(strides[d] * dilation);
  shape[d] = (shape[d] - (size - 1) * dilation - 1) / step + 1;
  strides[d] *= step;
}

void Layout::splitInPlace(int d, Index outerSize) {
  shape[d] /= outerSize;
  unsqueezeInPlace(d);
  shape[d] = outerSize;
}

void Layout::flipInPlace(int d) { narrowInPlace(d, shape[d] - 1, shape[d], -1); }

void Layout::expandInPlace(Sizes target) {
  const Dims old = shape;
  while (rank() > 0 && size_t(rank()) < target.size()) unsqueezeInPlace(0);
  require(size_t(rank()) == target.size(), "size mismatch: cannot expand {} to {}", old, target);
  for (int d = 0; d < rank(); ++d) {
    if (shape[d] == target[d]) continue;
    require(shape[d] == 1, "size mismatch: cannot expand {} to {}", old, target);
    shape[d] = target[d];
    strides[d] = 0;
  }
}

void Layout::reshapeInPlace(Sizes target) {
  Dims changed = target;
  require(elementCount(target) == count(), "size mismatch: cannot view {} as {}", shape, target);
  require(count() == 0 || restride(operand(), target, &changed[0]), "the strides of {} do not allow a view as {}",
          shape, target);
  shape = target;
  strides = changed;
}

}  // namespace rk
