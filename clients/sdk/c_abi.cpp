#include <cstdlib>
#include <cstring>

#include "clients/sdk/calls.hpp"
#include "clients/sdk/hangar.h"

char* hangar_call(const char* request, size_t length) {
  return strdup(
      hangar::sdk::call(request != nullptr ? std::string_view(request, length) : "").c_str());
}

void hangar_free(char* answer) { std::free(answer); }
