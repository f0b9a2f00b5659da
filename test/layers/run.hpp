// One case's tensors in one element type, and the calls on them.
#pragma once

#include "test/layers/case.hpp"

namespace rk::test {

std::string gradientOf(const std::string& name);
bool mentions(const Call& call, const std::string& name);

// The same for every type: the given tensors, and what each parameter's gradient holds beforehand.
Data startingData(const Case& layer);
Dense drawn(const Given& given, Random& random);

class Run {
 public:
  static constexpr double scale = -0.75;

  Run(const Case& layer, ElementType type, const Data& data, bool scatters = false,
      const TestDevice& device = *testedDevice);

  // Replaces a tensor.
  void set(const std::string& name, const Dense& dense);
  Dense get(const std::string& name) const;
  const Array& tensor(const std::string& name) const { return tensors_.at(name); }

  void call(const Call& call);
  void forward();
  void backward();

 private:
  const Case& layer_;
  ElementType type_;
  bool scatters_;
  const TestDevice& device_;
  Random random_{1};
  std::map<std::string, Array> tensors_;
};

}  // namespace rk::test
