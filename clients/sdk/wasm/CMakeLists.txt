add_executable(hangar_wasm ../c_abi.cpp crypto_imports.cpp)
set_target_properties(hangar_wasm PROPERTIES OUTPUT_NAME hangar.wasm)
target_link_libraries(hangar_wasm PRIVATE hangar_sdk)

set(exports hangar_call hangar_free hangar_table_new hangar_table_call hangar_table_free malloc)
list(TRANSFORM exports PREPEND "LINKER:--export=")
# With the stack first, an overflow traps and cannot run into the data.
target_link_options(hangar_wasm PRIVATE -mexec-model=reactor ${exports}
  LINKER:--stack-first LINKER:-z,stack-size=1048576 LINKER:--strip-all)

# The page must be small, and the bots quick.
target_compile_options(hangar_engine PRIVATE -Os)
set_source_files_properties(
  "${PROJECT_SOURCE_DIR}/engine/planes/evidence.cpp" "${PROJECT_SOURCE_DIR}/engine/planes/lookahead.cpp"
  TARGET_DIRECTORY hangar_engine PROPERTIES COMPILE_OPTIONS -O2)
