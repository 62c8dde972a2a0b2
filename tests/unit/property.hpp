// Seeded property tests.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace deskhand::test {

/// Fails the test with a shrunken counterexample, if one of `cases` finds one. The seed is fixed;
/// RC_PARAMS="seed=N" tries others.
template <typename Property>
void holds(int cases, Property property) {
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = cases;
  if (std::getenv("RC_PARAMS") == nullptr) parameters.seed = 1;
  const auto result =
      rc::detail::checkTestable(std::move(property), rc::detail::TestMetadata(), parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << report.str();
}

inline std::size_t below(std::size_t bound) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bound));
}

/// Up to six of `pieces`, joined.
inline std::string text_from(const std::vector<std::string>& pieces) {
  std::string text;
  for (std::size_t count = below(7); count > 0; --count) text += pieces[below(pieces.size())];
  return text;
}

}  // namespace deskhand::test
