#include "clients/cli/session.h"

int main(int argc, char** argv) {
  using namespace wayfarer::cli;
  Command program("wayfarer", "Talks to a Wayfarer server.", WAYFARER_VERSION);
  Session session(program);
  AddMapCommands(program, session);
  AddPathCommands(program, session);
  AddQueryCommands(program, session);
  AddStepCommands(program, session);
  AddDomainCommands(program, session);
  AddPlanCommands(program, session);
  return program.Run(argc, argv, Session::AdviceOn);
}
