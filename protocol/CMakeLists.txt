add_library(hangar_protocol STATIC
  command_decoder.cpp
  commands.cpp
  fields.cpp
  frames.cpp
  text.cpp
  types.cpp
)
target_compile_options(hangar_protocol PRIVATE -fno-exceptions)
target_link_libraries(hangar_protocol PRIVATE nlohmann_json::nlohmann_json PkgConfig::utf8proc)
