// The solver engine on cuSOLVER and cuBLAS. TH/cpu/solver.hpp describes the members; THC has no use for the rest.
#pragma once

#include "THC/cuda/engines.hpp"
#include "generic/engines/solver.hpp"

namespace rk::cuda {

struct Solver {
  using Matrix = const View<Device>&;
  using Vector = const View<Device>&;

  static void factorLu(Matrix a, Vector pivots, Vector statuses);
  // Exchanges no rows, and lists them in order as the pivots.
  static void factorLuInOrder(Matrix a, Vector pivots, Vector statuses);
  static void solveLu(Matrix b, Matrix factors, Vector pivots);
  static void invertLu(Matrix factors, Vector pivots);
  static int solveLeastSquares(Matrix b, Matrix a);

  static int factorCholesky(Matrix a, char triangle);
  static void solveCholesky(Matrix b, Matrix factor, char triangle);
  static int invertCholesky(Matrix factor, char triangle);
  static void keepTriangle(Matrix a, char triangle);

  static void factorQr(Matrix a, Vector scales);
  static void expandReflectors(Matrix reflectors, Vector scales);

  static int symmetricEigen(Matrix a, Vector values, char job, char triangle);
  // Runs on the host.
  static int generalEigen(Matrix a, Matrix realAndImaginary, Matrix vectors, char job);
  static int singularValues(Matrix a, Matrix u, Vector values, Matrix vTransposed, char job);
};

inline Solver solverOf(Device) { return {}; }

}  // namespace rk::cuda
