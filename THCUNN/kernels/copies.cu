#include "THC/cuda/launch.cuh"
#include "THCUNN/cuda/copy_batch.hpp"

namespace rk::cuda {

void start(Device device, const CopyBatch& batch) {
  launch(device, batch.elements, [batch] __device__(Index element) {
    int found = 0;
    for (int step = CopyBatch::mostPieces / 2; step > 0; step /= 2) {
      if (found + step < batch.pieces && batch.piece[found + step].first <= element) found += step;
    }
    const CopyBatch::Piece& piece = batch.piece[found];
    Index row = element - piece.first;
    const Index column = piece.rowLength.peel(row);
    visitType(piece.type, [&](auto stored) {
      using S = decltype(stored);
      reinterpret_cast<S*>(piece.to)[element - piece.first] =
          reinterpret_cast<const S*>(piece.from)[row * piece.pitch + column];
    });
  });
}

}  // namespace rk::cuda
