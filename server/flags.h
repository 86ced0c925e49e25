#pragma once

#include <variant>

#include "server/rpc/server.h"

namespace wayfarer::server {

// Reads the command line and the environment, and sets up logging as they say. If the program
// should end instead (help was asked for, or a flag is wrong), has said why and returns the exit
// code.
std::variant<Server::Options, int> ReadFlags(int argc, char** argv);

}  // namespace wayfarer::server
