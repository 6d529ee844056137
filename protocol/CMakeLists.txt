add_library(hangar_protocol STATIC
  command_decoder.cpp
  commands.cpp
  fields.cpp
  frame_decoder.cpp
  frames.cpp
  room_client.cpp
  text.cpp
  types.cpp
)
target_compile_options(hangar_protocol PRIVATE -fno-exceptions
  $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(hangar_protocol PRIVATE "$<BUILD_INTERFACE:headers>")
