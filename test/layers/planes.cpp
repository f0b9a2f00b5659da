#include "test/layers/planes.hpp"

#include "test/layers/run.hpp"
#include "test/support/catch.hpp"

namespace rk::test {

Dims PlaneRule::output() const {
  Dims shape = input;
  for (size_t a = 0; a < axes.size(); ++a) shape[shape.rank() - axes.size() + a] = Index(axes[a].size());
  return shape;
}

std::vector<Term> PlaneRule::termsOf(Index outputElement) const {
  Dims place;
  for (auto axis = axes.rbegin(); axis != axes.rend(); outputElement /= Index(axis++->size())) {
    place.insert(0, outputElement % Index(axis->size()));
  }
  std::vector<Term> terms{{outputElement, 1, {}}};
  for (size_t a = 0; a < axes.size(); ++a) {
    std::vector<Term> longer;
    for (const Term& term : terms) {
      for (const Tap& tap : axes[a][place[a]]) {
        const Index size = input[input.rank() - axes.size() + a];
        longer.push_back({term.input * size + tap.position, term.weight * tap.weight, term.tapNumbers});
        longer.back().tapNumbers.push_back(tap.number);
      }
    }
    terms.swap(longer);
  }
  return terms;
}

Dense PlaneRule::apply(const Dense& values) const {
  Dense result(output());
  for (Index o = 0; o < result.count(); ++o) {
    for (const Term& term : termsOf(o)) result[o] += term.weight * values.values.at(term.input);
  }
  return result;
}

Dense PlaneRule::transposed(const Dense& gradOutput) const {
  Dense result(input);
  for (Index o = 0; o < gradOutput.count(); ++o) {
    for (const Term& term : termsOf(o)) result[term.input] += term.weight * gradOutput.values[o];
  }
  return result;
}

void checkPasses(const Case& layer, const std::function<Dense(Data&)>& gradInput) {
  INFO(layer.name);
  Data given = startingData(layer);
  Data wanted = given;
  layer.reference(wanted);
  Random random(3);
  given["gradOutput"] = wanted["gradOutput"] = drawn({"", wanted["output"].shape}, random);
  wanted["gradInput"] = gradInput(wanted);

  const int usualThreads = THGetNumThreads();
  for (const ElementType type : {ElementType::Float, ElementType::Double}) {
    Data first;
    for (const int threads : {1, 3}) {
      THSetNumThreads(threads);
      Run run(layer, type, given);
      run.forward();
      run.backward();
      for (const auto& [name, want] : wanted) {
        INFO(name);
        const Dense got = run.get(name);
        const bool exact = run.tensor(name).type == ElementType::Long;
        CHECK(shapeText(got.shape) == shapeText(want.shape));
        CHECK(errorOf(got.values, want.values) <= (exact ? 0 : 64 * epsilonOf(type)));
        CHECK(errorOf(got.values, first.try_emplace(name, got).first->second.values) == 0);
      }
    }
  }
  THSetNumThreads(usualThreads);
}

LinearCase::LinearCase(const PlaneRule& rule, const Call& forward, const Call& backward)
    : rule(rule),
      layer{.name = forward.function.name + shapeText(rule.input) + shapeText(rule.output()),
            .inputs = {{"input", rule.input}},
            .forward = {forward},
            .backward = {backward},
            .reference = [rule](Data& t) { t["output"] = rule.apply(t["input"]); }} {}

void LinearCase::check() const {
  checkPasses(layer, [&](Data& t) { return rule.transposed(t["gradOutput"]); });
}

}  // namespace rk::test
