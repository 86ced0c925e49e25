#pragma once

#include <string>

#include "core/path/navigator.h"
#include "server/catalog/map_catalog.h"
#include "server/convert/common.h"
#include "server/runtime/call.h"

namespace wayfarer::server {

// A map as one request, or one group of it, sees and measures it.
struct PinnedView {
  // Defers a quick call if the view takes time to prepare.
  static absl::StatusOr<PinnedView> Of(MapCatalog::Pinned map, const v1::View& view,
                                       v1::Units units, Call& call);

  // For a request with the fields `map`, `min_map_version`, `view` and `units`.
  template <typename Request>
  static absl::StatusOr<PinnedView> Of(const MapCatalog& maps, const Request& request, Call& call) {
    WAYFARER_ASSIGN(MapCatalog::Pinned map, maps.Get(request.map(), request.min_map_version()));
    return Of(std::move(map), request.view(), request.units(), call);
  }

  MapCatalog::Pinned map;
  IndexedView view;
  Measure measure;
};

// This thread's navigator, with a fresh budget for `call`.
Navigator& NavigatorFor(const Call& call);

}  // namespace wayfarer::server
