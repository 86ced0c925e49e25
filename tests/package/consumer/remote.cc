#include <iostream>

#include "clients/cpp/client.h"

int main(int /*argc*/, char** argv) {
  const wayfarer::client::Client client({.address = argv[1]});
  wayfarer::v1::PutMapRequest request;
  request.set_name("strip");
  request.mutable_map()->add_rows("..#");
  std::cout << client.Start(request).Take().value().info().open_cells() << " open cells\n";
}
