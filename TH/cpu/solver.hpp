// The CPU's solver engine, on LAPACK. Matrices are ColumnMajor and vectors contiguous.
#pragma once

#include "TH/cpu/map.hpp"
#include "generic/engines/solver.hpp"

namespace rk::cpu {

struct Solver {
  using Matrix = const Operand&;
  using Vector = const Operand&;

  // These two take one matrix or a batch, with a row of pivots and a status for each.
  static void factorLu(Matrix a, Vector pivots, Vector statuses);
  static void solveLu(Matrix b, Matrix factors, Vector pivots);

  static void invertLu(Matrix factors, Vector pivots);
  static int solveTriangular(Matrix b, Matrix a, char triangle, char transpose, char diagonal);
  // b has as many rows as a has rows or columns, whichever is more.
  static int solveLeastSquares(Matrix b, Matrix a);

  static int factorCholesky(Matrix a, char triangle);
  static int factorCholeskyPivoted(Matrix a, Vector pivots, char triangle, double tolerance);
  static void solveCholesky(Matrix b, Matrix factor, char triangle);
  // Fills both triangles.
  static int invertCholesky(Matrix factor, char triangle);
  // Zeroes everything else.
  static void keepTriangle(Matrix a, char triangle);

  // Q is kept as Householder reflectors below the diagonal, and their scales.
  static void factorQr(Matrix a, Vector scales);
  static void expandReflectors(Matrix reflectors, Vector scales);
  static void applyReflectors(Matrix c, Matrix reflectors, Vector scales, char side, char transpose);

  // These fail on a matrix that is not finite. With job 'N' they leave the vectors out.
  static int symmetricEigen(Matrix a, Vector values, char job, char triangle);
  RK_SHARED static int generalEigen(Matrix a, Matrix realAndImaginary, Matrix vectors, char job);
  static int singularValues(Matrix a, Matrix u, Vector values, Matrix vTransposed, char job);
};

inline Solver solverOf(Device) { return {}; }

}  // namespace rk::cpu
