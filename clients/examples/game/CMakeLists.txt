add_executable(wayfarer-example-game game.cc main.cc)
target_link_libraries(wayfarer-example-game PRIVATE wayfarer_client wayfarer_command)
target_compile_options(wayfarer-example-game PRIVATE -O1)
