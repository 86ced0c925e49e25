find_package(nlohmann_json REQUIRED)

wayfarer_test(data_test wayfarer_harness wayfarer_import nlohmann_json::nlohmann_json)
