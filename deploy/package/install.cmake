# What `cmake --install` and CPack deliver: the programs, and libraries for find_package(Wayfarer).
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Wayfarer)
set(include_dir ${CMAKE_INSTALL_INCLUDEDIR}/wayfarer)

# Installs static libraries and their folders' headers. Other projects link Wayfarer::<name>.
function(wayfarer_export name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "TARGETS;FOLDERS")
  add_library(wayfarer_export_${name} INTERFACE)
  target_link_libraries(wayfarer_export_${name} INTERFACE ${ARG_TARGETS})
  target_compile_features(wayfarer_export_${name} INTERFACE cxx_std_20)
  set_target_properties(wayfarer_export_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS wayfarer_export_${name} ${ARG_TARGETS} EXPORT ${name}
          ARCHIVE COMPONENT dev INCLUDES DESTINATION ${include_dir})
  install(EXPORT ${name} NAMESPACE Wayfarer:: DESTINATION ${config_dir} COMPONENT dev)
  foreach(folder IN LISTS ARG_FOLDERS)
    install(DIRECTORY ${folder}/ DESTINATION ${include_dir}/${folder} COMPONENT dev
            FILES_MATCHING PATTERN *.h)
  endforeach()
endfunction()

wayfarer_export(core FOLDERS core
  TARGETS wayfarer_grid wayfarer_path wayfarer_avoid wayfarer_htn wayfarer_htn_compile
          wayfarer_htn_game wayfarer_htn_hddl wayfarer_htn_model wayfarer_htn_search)

write_basic_package_version_file(WayfarerConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/WayfarerConfig.cmake
              ${PROJECT_BINARY_DIR}/WayfarerConfigVersion.cmake
        DESTINATION ${config_dir} COMPONENT dev)

if(WAYFARER_SERVICE)
  wayfarer_export(client FOLDERS clients/cpp TARGETS wayfarer_client wayfarer_proto)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/proto/wayfarer DESTINATION ${include_dir} COMPONENT dev
          FILES_MATCHING PATTERN *.pb.h PATTERN *.grpc.pb.h EXCLUDE)

  install(TARGETS wayfarer wayfarer-server COMPONENT programs)
  set(data_dir ${CMAKE_INSTALL_DATADIR}/wayfarer)
  install(DIRECTORY proto/wayfarer DESTINATION ${data_dir}/proto COMPONENT programs)
  install(FILES clients/retry_policy.json DESTINATION ${data_dir} COMPONENT programs)
  install(DIRECTORY clients/examples DESTINATION ${data_dir} COMPONENT programs
          PATTERN node_modules EXCLUDE)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Wayfarer developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Grid paths, avoidance steps and HTN plans for game servers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME wayfarer)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME libwayfarer-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
    "libabsl-dev, libgrpc++-dev, libhwy-dev, libprotobuf-dev, protobuf-compiler-grpc")
include(CPack)
