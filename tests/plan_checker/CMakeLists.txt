# Links nothing of the planner's, so that a mistake there cannot hide here.
wayfarer_library(wayfarer_plan_checker)
