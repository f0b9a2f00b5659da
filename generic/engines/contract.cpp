#include "generic/engines/contract.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "generic/core/error.hpp"

namespace rk {
namespace {

using Axis = Contraction::Axis;
using Group = Contraction::Group;

template <class Key>
void sortAndMerge(Group& group, const Key& key) {
  if (group.rank == 0) group.axis[group.rank++] = {1, {}};
  if (group.rank == 1) return;
  std::sort(group.axis, group.axis + group.rank, [&](const Axis& a, const Axis& b) { return key(a) < key(b); });
  int last = 0;
  for (int d = 1; d < group.rank; ++d) {
    Axis& inner = group.axis[last];
    const Axis& outer = group.axis[d];
    if (std::equal(inner.stride, inner.stride + Contraction::roles, outer.stride,
                   [&](Index innerStride, Index outerStride) { return outerStride == innerStride * inner.size; })) {
      inner.size *= outer.size;
    } else {
      group.axis[++last] = outer;
    }
  }
  group.rank = last + 1;
}

}  // namespace

Index Group::count() const {
  Index total = 1;
  for (int d = 0; d < rank; ++d) total *= axis[d].size;
  return total;
}

Index Group::contiguousRun(Role role) const {
  Index run = 1;
  for (int d = 0; d < rank && axis[d].stride[role] == run; ++d) run *= axis[d].size;
  return run;
}

Contraction::Contraction(std::string_view letters, const Operand& result, const Operand& a, const Operand& b,
                         const Blend& blend)
    : data{result.data, blend.addend.data, a.data, b.data}, type(result.type), alpha(blend.alpha), beta(blend.beta) {
  const size_t comma = letters.find(',');
  const size_t arrow = letters.find('-');
  const std::string_view resultLetters = letters.substr(arrow + 2);

  char names[mostLetters];
  Axis axes[mostLetters];
  int count = 0;
  const auto read = [&](Role role, const Operand& operand, std::string_view own) {
    require(size_t(operand.rank) == own.size() && operand.type == type,
            "an operand of size {} does not fit the product {}", operand.shape(), letters);
    for (int d = 0; d < operand.rank; ++d) {
      const int at = int(std::find(names, names + count, own[d]) - names);
      if (at == count) {
        names[count] = own[d];
        axes[count++] = {operand.size[d], {}};
      }
      require(axes[at].size == operand.size[d], "size mismatch: {} and {} into {}", a.shape(), b.shape(),
              result.shape());
      axes[at].stride[role] += operand.stride[d];
    }
  };
  read(Result, result, resultLetters);
  const int kept = count;
  if (blend.hasAddend()) read(Addend, blend.addend, resultLetters);
  read(A, a, letters.substr(0, comma));
  read(B, b, letters.substr(comma + 1, arrow - comma - 1));

  for (int at = 0; at < count; ++at) {
    const Axis& axis = axes[at];
    Group& group = at >= kept ? depth : axis.stride[B] == 0 ? rows : axis.stride[A] == 0 ? columns : batch;
    if (axis.size != 1) group.axis[group.rank++] = axis;
  }
  for (Group* group : {&batch, &rows, &columns}) {
    sortAndMerge(*group, [](const Axis& axis) { return std::abs(axis.stride[Result]); });
  }
  sortAndMerge(depth, [](const Axis& axis) {
    return std::pair<Index, Index>(std::minmax({std::abs(axis.stride[A]), std::abs(axis.stride[B])}));
  });
}

}  // namespace rk
