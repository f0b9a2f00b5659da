#include "TH/cpu/gemm/worker.hpp"

#include <algorithm>

namespace rk::cpu {
namespace {

using enum Contraction::Role;

Index offsetOf(const Contraction::Group& group, Contraction::Role role, Index position) {
  Index offset = 0;
  for (int d = 0; position > 0; position /= group.axis[d++].size) {
    offset += position % group.axis[d].size * group.axis[d].stride[role];
  }
  return offset;
}

void fillSteps(Index* table, Index count, Index step) {
  for (Index i = 0; i < count; ++i) table[i] = i * step;
}

}  // namespace

GemmWorker::GemmWorker(const Contraction& contraction, const GemmPlan& plan, const GemmKernels& kernels,
                       const std::byte* bEnd)
    : contraction_(contraction),
      plan_(plan),
      kernels_(kernels),
      bEnd_(bEnd),
      width_(sizeOf(contraction.type)),
      lanes_(plan.byDots ? 1 : kernels.vectorBytes / width_),
      dotRun_(plan.byDots ? smaller(contraction.depth.contiguousRun(A), contraction.depth.contiguousRun(B)) : 1),
      aPitch_(roundUp(plan.blockDepth * width_, 128) + 64),  // an odd number of lines spreads over the cache's sets
      bPitch_(Index{plan.tileVectors} * kernels.vectorBytes),
      resultPitch_(plan.blockSegments * kernels.vectorBytes) {
  const Index depth = plan.blockDepth;
  const Index columns = plan.blockSegments * lanes_;
  const Index bBytes = plan.byDots ? 0 : ceilDiv(plan.blockSegments, plan.tileVectors) * depth * bPitch_;
  const Index aBytes = plan.packsA ? rowGroup * aPitch_ : 0;
  const Index resultBytes = plan.buffersResult ? rowGroup * resultPitch_ : 0;
  const Index entries = 5 * rowGroup + 4 * depth + 3 * columns + 2 * plan.blockSegments;
  memory_ =
      Scratch<Cpu>({}, bBytes + aBytes + resultBytes + entries * sizeof(Index) + plan.blockSegments * sizeof(Segment));

  packedB_ = memory_.get();
  packedA_ = packedB_ + bBytes;
  buffer_ = packedA_ + aBytes;
  auto* next = reinterpret_cast<Index*>(buffer_ + resultBytes);
  const auto take = [&](Index count) { return std::exchange(next, next + count); };
  const auto table = [&](const Contraction::Group* group, Contraction::Role role, Index count) {
    return Table{group, role, group->contiguousRun(role), take(count)};
  };
  aRows_ = table(plan.rows, plan.a, rowGroup);
  resultRows_ = table(plan.rows, Result, rowGroup);
  addendRows_ = table(plan.rows, Addend, rowGroup);
  aDepth_ = table(&contraction.depth, plan.a, depth);
  bDepth_ = table(&contraction.depth, plan.b, depth);
  bColumns_ = table(plan.columns, plan.b, columns);
  resultColumns_ = table(plan.columns, Result, columns);
  addendColumns_ = table(plan.columns, Addend, columns);
  packedARows_ = take(rowGroup);
  bufferRows_ = take(rowGroup);
  packedADepth_ = take(depth);
  packedBDepth_ = take(depth);
  firstColumn_ = take(plan.blockSegments);
  columnCount_ = take(plan.blockSegments);
  segments_ = reinterpret_cast<Segment*>(next);

  fillSteps(packedBDepth_, depth, bPitch_);
  if (plan.buffersResult) fillSteps(bufferRows_, rowGroup, resultPitch_);
  if (plan.packsA) {
    fillSteps(packedARows_, rowGroup, aPitch_);
    fillSteps(packedADepth_, depth, width_);
  }
}

// Entry i is the offset of position i * step. A step above 1 spans whole axes.
void GemmWorker::load(Table& table, Range range, Index step) const {
  if (std::exchange(table.held, range) == range) return;
  const Contraction::Group& group = *table.group;
  int first = 0;
  for (Index spanned = 1; spanned < step; ++first) spanned *= group.axis[first].size;
  Index index[Contraction::mostLetters];
  Index offset = 0;
  Index position = range.begin;
  for (int d = first; d < group.rank; ++d) {
    index[d] = position > 0 ? position % group.axis[d].size : 0;
    if (position > 0) position /= group.axis[d].size;
    offset += index[d] * group.axis[d].stride[table.role] * width_;
  }
  if (first == group.rank) table.at[0] = 0;
  for (Index *at = table.at, *end = at + range.size(); at < end && first < group.rank;) {
    const Index stride = group.axis[first].stride[table.role] * width_;
    const Index count = smaller(group.axis[first].size - index[first], end - at);
    for (Index i = 0; i < count; ++i) at[i] = offset + i * stride;
    at += count;
    offset -= std::exchange(index[first], 0) * stride;
    for (int d = first + 1; d < group.rank; ++d) {
      const Index outer = group.axis[d].stride[table.role] * width_;
      offset += outer;
      if (++index[d] < group.axis[d].size) break;
      offset -= std::exchange(index[d], 0) * outer;
    }
  }
}

// Returns an offset to add to every entry, which lets one table serve all the rows of a plain matrix.
Index GemmWorker::loadRows(Table& table, Range range) const {
  const bool plain = table.group->rank == 1;
  load(table, plain ? Range{0, smaller(rowGroup, table.group->axis[0].size)} : range);
  return plain ? range.begin * table.group->axis[0].stride[table.role] * width_ : 0;
}

Offsets GemmWorker::offsets(const Table& table, Index first, Index count) {
  const Index position = table.held.begin + first;
  return {table.at + first, count, table.run, table.run - (position < table.run ? position : position % table.run)};
}

void GemmWorker::loadColumns(Range segments) {
  if (std::exchange(heldSegments_, segments) == segments) return;
  const Index run = plan_.columnRun;
  const Index perRun = ceilDiv(run, lanes_);
  Index withinRun = segments.begin % perRun * lanes_;
  const Index begin = segments.begin / perRun * run + withinRun;
  Index count = 0;
  for (Index s = 0; s < segments.size(); ++s) {
    firstColumn_[s] = count;
    count += columnCount_[s] = smaller(lanes_, run - withinRun);
    withinRun = withinRun + lanes_ < run ? withinRun + lanes_ : 0;
  }
  for (Table* table : {&bColumns_, &resultColumns_, &addendColumns_}) load(*table, {begin, begin + count});
}

void GemmWorker::prepareB(TileJob& job, const std::byte* b) {
  bool packs = plan_.packsB;
  if (!packs) {
    const std::byte* furthest = nullptr;
    for (Index s = 0; s < job.segments; ++s) {
      segments_[s].b = b + bColumns_.at[firstColumn_[s]];
      furthest = std::max(furthest, segments_[s].b);
    }
    job.bDepth = bDepth_.at;
    // The kernels load whole vectors, so the block that holds the factor's last elements is packed after all.
    packs = plan_.columnRun % lanes_ != 0 &&
            furthest + *std::max_element(bDepth_.at, bDepth_.at + job.depth) + kernels_.vectorBytes > bEnd_;
  }
  if (!packs) return;

  job.bDepth = packedBDepth_;
  // Whole panels of a plain matrix are copied a row at a time, across all of them.
  const Index panelColumns = plan_.tileVectors * lanes_;
  const bool isPlain = plan_.columnRun == bColumns_.run && plan_.columns->rank == 1;
  const Index panels = isPlain ? (firstColumn_[job.segments - 1] + columnCount_[job.segments - 1]) / panelColumns : 0;
  const Index copied = panels * plan_.tileVectors;
  if (panels > 0) kernels_.packPanels(packedB_, b + bColumns_.at[0], bDepth_.at, job.depth, panels, plan_.tileVectors);

  // Rows of the source are read along their length, a few at a time.
  const Index lines = bColumns_.run > bDepth_.run && job.segments > plan_.tileVectors && copied == 0 ? 16 : job.depth;
  for (Index k = 0; k < job.depth; k += lines) {
    const Offsets depth = offsets(bDepth_, k, smaller(lines, job.depth - k));
    std::byte* panel = packedB_;
    for (Index s = 0, v = 0; s < job.segments; ++s) {
      std::byte* vector = panel + v * kernels_.vectorBytes;
      segments_[s].b = vector;
      if (s >= copied)
        kernels_.pack(vector + k * bPitch_, bPitch_, b, depth, offsets(bColumns_, firstColumn_[s], columnCount_[s]));
      if (++v == plan_.tileVectors) v = 0, panel += job.depth * bPitch_;
    }
  }
}

void GemmWorker::packA(TileJob& job) {
  const Offsets rows = offsets(aRows_, 0, job.rows);
  for (Index k = 0; k < job.depth; k += lanes_) {
    kernels_.pack(packedA_ + k * width_, aPitch_, job.a, rows, offsets(aDepth_, k, smaller(lanes_, job.depth - k)));
  }
  job.a = packedA_;
  job.aRow = packedARows_;
  job.aDepth = packedADepth_;
}

void GemmWorker::multiplyBuffered(TileJob job, Factor beta) {
  std::byte* result = std::exchange(job.result, buffer_);
  job.resultRow = bufferRows_;
  kernels_.multiply(job);
  const Offsets rows = offsets(resultRows_, 0, job.rows);
  for (Index s = 0; s < job.segments; ++s) {
    kernels_.unpack(buffer_ + s * kernels_.vectorBytes, resultPitch_, result, rows,
                    offsets(resultColumns_, firstColumn_[s], columnCount_[s]), beta);
  }
}

void GemmWorker::run(std::byte* result, Index item, Range rows, Range segments, Range depth) {
  const auto start = [&](Contraction::Role role) { return offsetOf(contraction_.batch, role, item) * width_; };
  const std::byte* a = contraction_.data[plan_.a] + start(plan_.a);
  const std::byte* b = contraction_.data[plan_.b] + start(plan_.b);
  const std::byte* addend = contraction_.data[Addend] + start(Addend);
  result += start(Result);
  const bool addendIsResult = contraction_.data[Addend] == contraction_.data[Result];
  loadColumns(segments);

  DotJob job;
  job.resultRow = resultRows_.at;
  job.segment = segments_;
  job.segments = segments.size();
  job.tileVectors = plan_.tileVectors;
  job.alpha = contraction_.alpha;
  job.run = dotRun_;
  for (Index k = depth.begin / dotRun_, first = k, end = depth.end / dotRun_; k < end; k += job.depth) {
    job.depth = smaller(plan_.blockDepth, end - k);
    load(aDepth_, {k, k + job.depth}, dotRun_);
    load(bDepth_, {k, k + job.depth}, dotRun_);
    prepareB(job, b);

    // Later blocks of the depth add to what the first has written.
    job.beta = k == first ? contraction_.beta : Factor(1);
    const bool adds = job.beta.real != 0;
    const bool accumulates = adds && (k != first || addendIsResult);
    const bool readsAddend = adds && !accumulates;
    job.addendRow = readsAddend ? addendRows_.at : resultRows_.at;
    job.addendAdvances = !readsAddend || addendColumns_.run > 1;
    for (Index s = 0; s < job.segments; ++s) {
      const Index column = firstColumn_[s];
      segments_[s].result = plan_.buffersResult ? s * kernels_.vectorBytes : resultColumns_.at[column];
      segments_[s].addend = (readsAddend ? addendColumns_ : resultColumns_).at[column];
      segments_[s].width = plan_.buffersResult && !readsAddend ? lanes_ : columnCount_[s];
    }

    for (Index row = rows.begin; row < rows.end; row += rowGroup) {
      const Range group{row, smaller(row + rowGroup, rows.end)};
      job.result = result + loadRows(resultRows_, group);
      job.addend = accumulates && !plan_.buffersResult ? job.result : nullptr;
      if (readsAddend) job.addend = addend + loadRows(addendRows_, group);
      job.rows = group.size();
      job.a = a + loadRows(aRows_, group);
      job.aRow = aRows_.at;
      job.aDepth = aDepth_.at;
      if (plan_.packsA) packA(job);
      if (plan_.byDots) {
        kernels_.multiplyByDots(job);
      } else if (plan_.buffersResult) {
        multiplyBuffered(job, accumulates ? job.beta : Factor(0));
      } else {
        kernels_.multiply(job);
      }
    }
  }
}

}  // namespace rk::cpu
