add_library(hangar_config STATIC
  keys.cpp
  loader.cpp
  values.cpp
)
target_link_libraries(hangar_config PRIVATE Boost::headers tomlplusplus::tomlplusplus)
