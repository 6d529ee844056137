# Installs the library, builds each example from a copy outside the checkout, and runs it.
# Arguments: -DSOURCE=the checkout -DBUILD=its build folder
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE)

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(check_example folder program expected)
  file(COPY "${SOURCE}/examples/${folder}" DESTINATION "${scratch}")
  run(${CMAKE_COMMAND} -G Ninja -S "${scratch}/${folder}" -B "${scratch}/${folder}/build"
      "-DCMAKE_PREFIX_PATH=${scratch}/moved")
  run(${CMAKE_COMMAND} --build "${scratch}/${folder}/build")
  run("${scratch}/${folder}/build/${program}" ${ARGN})
  if(NOT output STREQUAL expected)
    message(FATAL_ERROR "${program} printed:\n${output}\ninstead of:\n${expected}")
  endif()
endfunction()

run(${CMAKE_COMMAND} --install "${BUILD}" --component library --prefix "${scratch}/installed")
file(RENAME "${scratch}/installed" "${scratch}/moved")

check_example(rock_paper_scissors rock-paper-scissors
  "Ana won.\nAna lost.\nAna won, because the other player cheated.\n")
check_example(c_calls c-calls
  [[{"solvable":true,"presses":[6]}
{"error":{"code":"bad_request","message":"The request is not a JSON object."}}
]]
  [[{"call":"lights.solve","board":"0100011100010000000000000"}]] "{")

file(REMOVE_RECURSE "${scratch}")
