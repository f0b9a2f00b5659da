// One thread's share of a planned contraction, with its offset tables and packing buffers.
#pragma once

#include "TH/cpu/device.hpp"
#include "TH/cpu/gemm/plan.hpp"

namespace rk::cpu {

struct Range {
  Index begin, end;

  Index size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

class GemmWorker {
 public:
  // Rows are taken this many at a time: a whole number of tiles and of vectors.
  static constexpr Index rowGroup = 48;

  // `bEnd` is the end of the memory of the factor held in vectors, which must not be read past.
  GemmWorker(const Contraction& contraction, const GemmPlan& plan, const GemmKernels& kernels, const std::byte* bEnd);

  // Computes one block of one item of the batch into `result`, from part of the depth.
  void run(std::byte* result, Index item, Range rows, Range segments, Range depth);

 private:
  // The offsets of a range of a group in one operand, kept while the same range is asked for.
  struct Table {
    const Contraction::Group* group;
    Contraction::Role role;
    Index run;
    Index* at;
    Range held{0, 0};
  };

  void load(Table& table, Range range, Index step = 1) const;
  Index loadRows(Table& table, Range range) const;
  static Offsets offsets(const Table& table, Index first, Index count);
  void loadColumns(Range segments);
  void prepareB(TileJob& job, const std::byte* b);
  void packA(TileJob& job);
  void multiplyBuffered(TileJob job, Factor beta);

  const Contraction& contraction_;
  const GemmPlan& plan_;
  const GemmKernels& kernels_;
  const std::byte* bEnd_;
  Index width_, lanes_, dotRun_;
  Index aPitch_, bPitch_, resultPitch_;  // of the buffers, in bytes

  Table aRows_, resultRows_, addendRows_, aDepth_, bDepth_, bColumns_, resultColumns_, addendColumns_;
  Range heldSegments_{0, 0};
  Segment* segments_;
  Index* firstColumn_;  // of each segment, within the column tables
  Index* columnCount_;
  Index *packedARows_, *packedADepth_, *packedBDepth_, *bufferRows_;
  std::byte *packedA_, *packedB_, *buffer_;
  Scratch<Cpu> memory_;
};

}  // namespace rk::cpu
