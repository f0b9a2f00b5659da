#include "THC/cuda/scan.hpp"

#include "THC/cuda/scan_job.hpp"

namespace rk::cuda {
namespace {

ElementType wideType(ElementType type) {
  return visitType(type, []<class T>(T) { return typeOf<Wide<T>>; });
}

// A line of several pieces is read twice: for their totals, and then to scan each from the total of those before it.
void scanDense(Device device, ops::Running kind, const Layout& result, const Layout& source, int dimension) {
  const Index inner = contiguousStrides(source.shape)[dimension];
  const Index length = source.size(dimension);
  const Index packs = ceilDiv(length, ScanJob::lanes);
  ScanJob job{};
  job.kind = kind;
  job.source = Port(source.data, source.type, inner);
  job.lines = source.count() / length;
  job.length = length;
  job.inner = Divisor(inner);
  job.teams = Teams(job.lines, packs, inner == 1);
  job.pieceLength = roundUp(ceilDiv(packs, job.teams.piecesFor(job.lines, packs)), job.teams.size()) * ScanJob::lanes;
  job.pieces = Divisor(ceilDiv(length, job.pieceLength));

  std::optional<Temp<Device>> totals;
  if (job.pieces.value() > 1) {
    totals.emplace(device, wideType(source.type), Dims{job.lines, job.pieces.value()});
    job.totals = totals->data;
    startScan(device, job);
    scanDense(device, kind, *totals, *totals, 1);  // a thread writes only the pack that it has read
  }
  job.result = Port(result.data, result.type, inner);
  startScan(device, job);
}

}  // namespace

void runScan(Device device, ops::Running kind, const Operand& result, const Operand& source, int dimension) {
  if (source.count() == 0) return;
  const Temp<Device> values = contiguous(View<Device>(device, source));
  writeDense(View<Device>(device, result),
             [&](const View<Device>& dense) { scanDense(device, kind, dense, values, dimension); });
}

void runProgression(Device device, const Operand& result, const ops::Progression<long>& progression) {
  startProgression(device, Port(result.data, result.type), result.count(), progression);
}

void runProgression(Device device, const Operand& result, const ops::Progression<double>& progression) {
  startProgression(device, Port(result.data, result.type), result.count(), progression);
}

void runProgression(Device device, const Operand& result, const ops::Progression<float>& progression) {
  runProgression(device, result, ops::Progression<double>{progression.start, progression.distance, progression.steps});
}

}  // namespace rk::cuda
