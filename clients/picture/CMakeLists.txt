find_package(PNG REQUIRED)
wayfarer_library(wayfarer_picture wayfarer_avoid PNG::PNG)
