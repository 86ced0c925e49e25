// The gRPC services. What they are given must outlive them.
#pragma once

#include <memory>

#include "grpcpp/impl/service_type.h"

namespace wayfarer::server {

class Dispatcher;
class DomainCatalog;
class MapCatalog;

std::unique_ptr<grpc::Service> NewMapService(Dispatcher& dispatcher, MapCatalog& maps);
std::unique_ptr<grpc::Service> NewPathService(Dispatcher& dispatcher, const MapCatalog& maps);
std::unique_ptr<grpc::Service> NewAvoidanceService(Dispatcher& dispatcher, const MapCatalog& maps);
std::unique_ptr<grpc::Service> NewPlannerService(Dispatcher& dispatcher, DomainCatalog& domains,
                                                 const MapCatalog& maps);

}  // namespace wayfarer::server
