// The services of the API. What they are given must outlive the dispatcher.
#pragma once

namespace wayfarer::server {

class Dispatcher;
class DomainCatalog;
class MapCatalog;

void AddMapService(Dispatcher& dispatcher, MapCatalog& maps);
void AddPathService(Dispatcher& dispatcher, const MapCatalog& maps);
void AddAvoidanceService(Dispatcher& dispatcher, const MapCatalog& maps);
void AddPlannerService(Dispatcher& dispatcher, DomainCatalog& domains, const MapCatalog& maps);

}  // namespace wayfarer::server
