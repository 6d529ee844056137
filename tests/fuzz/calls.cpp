// The engine's dispatcher: any request gets one line of JSON, and the same one each time.
#include "clients/sdk/calls.hpp"

#include "tests/fuzz/fuzzing.hpp"

void fuzz(std::string_view input) {
  const std::string answer = hangar::sdk::call(input);
  insist(answer.starts_with("{\"") && answer.ends_with('}') &&
         answer.find('\n') == std::string::npos);
  insist(hangar::sdk::call(input) == answer);
}
