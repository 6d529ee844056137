add_library(hangar_sdk STATIC
  invitation.cpp
  saved_seat.cpp
  session.cpp
)
target_compile_options(hangar_sdk PRIVATE -fno-exceptions)
target_link_libraries(hangar_sdk
  PUBLIC hangar_engine hangar_protocol
  PRIVATE nlohmann_json::nlohmann_json
)
