# CI runs each target for a few seconds. For a long run, give it a folder to keep its findings in:
#   build/sanitize/bin/fuzz-frames -max_total_time=600 "$(mktemp -d)" tests/fuzz/seeds/frames
set(instrumented -fsanitize=fuzzer-no-link -O1)
foreach(library hangar_config hangar_engine hangar_protocol hangar_sdk)
  target_compile_options(${library} PRIVATE ${instrumented})
endforeach()
set_source_files_properties("${PROJECT_SOURCE_DIR}/server/net/headers.cpp"
  TARGET_DIRECTORY hangar_net PROPERTIES COMPILE_OPTIONS "${instrumented}")

function(add_fuzz_target name)
  add_executable(fuzz-${name} ${name}.cpp)
  target_compile_options(fuzz-${name} PRIVATE ${instrumented})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
  # The first folder is the one that libFuzzer writes to.
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_test(NAME "fuzz ${name}" COMMAND fuzz-${name} -seed=1 -max_total_time=5
    "${CMAKE_CURRENT_BINARY_DIR}/${name}" "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
endfunction()

add_fuzz_target(frames hangar_protocol)
add_fuzz_target(forwarded hangar_net)
add_fuzz_target(planes hangar_engine)
add_fuzz_target(calls hangar_sdk)
add_fuzz_target(rooms hangar_engine)
