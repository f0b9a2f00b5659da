// How the threads of a block share out lines, for reductions and scans. It depends on the shape alone.
#pragma once

#include "generic/core/config.hpp"

namespace rk::cuda {

// A team works on one line, each member on a pack of it at a time.
class Teams {
 public:
  static constexpr int threads = 256;

  Teams() = default;
  // Neighbouring threads are of one team if the packs of a line are adjacent, or else of neighbouring teams.
  Teams(Index lines, Index packsEach, bool areAdjacent);

  // How many pieces to cut each line into, for different blocks, so as to fill the card.
  Index piecesFor(Index lines, Index packsEach) const;

  RK_INLINE int size() const { return 1 << shift_; }
  RK_INLINE int perBlock() const { return threads >> shift_; }
  // Between the threads of a team.
  RK_INLINE int spacing() const { return areAdjacent_ ? 1 : perBlock(); }
  RK_INLINE int teamOf(int thread) const { return areAdjacent_ ? thread >> shift_ : thread & (perBlock() - 1); }
  RK_INLINE int memberOf(int thread) const {
    return areAdjacent_ ? thread & (size() - 1) : (thread << shift_) / threads;
  }
  RK_INLINE int leaderOf(int team) const { return areAdjacent_ ? team << shift_ : team; }

 private:
  int shift_;
  bool areAdjacent_;
};

}  // namespace rk::cuda
