# model <- hddl, game (the front ends); model <- compile <- search.
wayfarer_add_folders()

add_library(wayfarer_htn INTERFACE)
target_link_libraries(wayfarer_htn INTERFACE wayfarer_htn_game wayfarer_htn_hddl wayfarer_htn_search)
