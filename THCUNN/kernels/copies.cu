#include "THC/cuda/launch.cuh"
#include "THC/cuda/words.cuh"
#include "THCUNN/cuda/copy_batch.hpp"

namespace rk::cuda {

void start(Device device, const CopyBatch& batch) {
  launch(device, batch.elements, [batch] __device__(Index element) {
    const auto isLater = [&](Index p) { return batch.piece[p].first > element; };
    const CopyBatch::Piece& piece = batch.piece[firstWhere(1, batch.pieces, isLater) - 1];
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
