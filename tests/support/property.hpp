#pragma once

#include <sstream>

#include <doctest/doctest.h>
#include <rapidcheck.h>

namespace hangar::testing {

/// Tries a RapidCheck property on the same cases in every run, and shrinks one that fails.
template <class Property>
void check_property(Property property, int cases = 200) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace hangar::testing
