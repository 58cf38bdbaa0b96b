#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace ff::test {

/// Tries a rapidcheck property on the same cases in every run.
template <typename Property>
void expectProperty(Property property, int cases = 200) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

/// Even over the whole range, which rc::gen::inRange is not for its first, small cases.
template <typename Number>
Number anyFrom(Number first, Number last) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<Number>(first, last + 1));
}

}  // namespace ff::test
