// The engine's dispatcher: any request gets one line of JSON, and the same one each time. The
// input's lines also go to one table, in turn.
#include "clients/sdk/calls.hpp"

#include "clients/sdk/tables/table.hpp"
#include "tests/fuzz/fuzzing.hpp"

void fuzz(std::string_view input) {
  const std::string answer = hangar::sdk::call(input);
  insist(answer.starts_with("{\"") && answer.ends_with('}') &&
         answer.find('\n') == std::string::npos);
  insist(hangar::sdk::call(input) == answer);

  hangar::sdk::TableHandle table;
  while (!input.empty()) {
    insist(table.handle(take_line(input)).starts_with('{'));
    table.handle(R"({"do":"view"})");
  }
}
