# find_package(Wayfarer [COMPONENTS client core]) defines, for each component or else for both:
#   Wayfarer::client  calls a server
#   Wayfarer::core    finds paths, steps and plans in process, and needs no gRPC
include(CMakeFindDependencyMacro)

if(NOT Wayfarer_FIND_COMPONENTS)
  set(Wayfarer_FIND_COMPONENTS core client)
endif()

find_dependency(absl)
find_dependency(Threads)
foreach(_wayfarer_part IN LISTS Wayfarer_FIND_COMPONENTS)
  if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/${_wayfarer_part}.cmake")
    if(Wayfarer_FIND_REQUIRED_${_wayfarer_part})
      set(Wayfarer_FOUND FALSE)
      set(Wayfarer_NOT_FOUND_MESSAGE "The component ${_wayfarer_part} is not installed")
    endif()
    continue()
  endif()
  if(_wayfarer_part STREQUAL "core")
    find_dependency(hwy)
  else()
    # Newer Protocol Buffers ship a CMake config; Debian 12's do not.
    find_package(Protobuf CONFIG QUIET)
    if(NOT Protobuf_FOUND)
      find_dependency(Protobuf)
    endif()
    find_dependency(gRPC CONFIG)
  endif()
  include("${CMAKE_CURRENT_LIST_DIR}/${_wayfarer_part}.cmake")
  set(Wayfarer_${_wayfarer_part}_FOUND TRUE)
endforeach()
