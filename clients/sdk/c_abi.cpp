#include <cstdlib>
#include <cstring>

#include "clients/sdk/calls.hpp"
#include "clients/sdk/hangar.h"
#include "clients/sdk/tables/table.hpp"

struct HangarTable : hangar::sdk::TableHandle {};

namespace {

std::string_view text_at(const char* request, size_t length) {
  return request != nullptr ? std::string_view(request, length) : "";
}

}  // namespace

char* hangar_call(const char* request, size_t length) {
  return strdup(hangar::sdk::call(text_at(request, length)).c_str());
}

HangarTable* hangar_table_new() { return new HangarTable; }

char* hangar_table_call(HangarTable* table, const char* request, size_t length) {
  return strdup(table->handle(text_at(request, length)).c_str());
}

void hangar_table_free(HangarTable* table) { delete table; }

void hangar_free(char* answer) { std::free(answer); }
