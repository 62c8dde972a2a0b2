// The half in the target program. It joins the program's providers and windows into one tree, and
// answers requests about that tree. Everything here runs on the thread of the program's windows.
#pragma once

#include "simulated_uia/wire.hpp"

namespace deskhand::simulated {

using RawProvider = IRawElementProviderSimple;

/// A window, with or without a provider, or a fragment inside a window.
struct Place {
  HWND window = nullptr;
  RawProvider* provider = nullptr;
  bool is_fragment = false;

  explicit operator bool() const { return window != nullptr; }
};

/// What the current request has cost, and the providers' failures that it has passed over.
struct RequestLog {
  int visited = 0;
  std::vector<std::string> failures;
};
inline RequestLog request_log;

/// Logs a provider's failure, and returns whether `result` is a failure. We take the real core to
/// pass over such failures, because Microsoft's own providers have them.
bool fails(HRESULT result, const char* what, int id = 0);

void register_provider(HWND window, RawProvider* provider);
/// Returns the place of an object that the provider of `near_by` has returned.
Place place_in(const Place& near_by, IUnknown* object);
/// A client's element holds a provider and not a runtime id, which may be missing or shared. A
/// handle names that provider.
Json handle_of(const Place& place);
Place place_by_handle(const Json& handle);
std::vector<int> runtime_id_of(const Place& place);

/// Takes one step in the control view, which is the default of walkers, searches and caches.
Place navigate(Place from, int direction);
/// Takes one step in the raw view, which a cache has if its filter is the true condition.
Place navigate_raw(const Place& from, int direction);

template <typename Interface>
win::Com<Interface> pattern(const Place& place, PATTERNID id) {
  win::Com<IUnknown> found;
  if (place.provider != nullptr)
    fails(place.provider->GetPatternProvider(id, out(found)), "GetPatternProvider", id);
  return win::query<Interface>(found.get());
}

Json property(const Place& place, PROPERTYID id);

/// Returns the objects of an array that a provider gave, and destroys the array.
std::vector<win::Com<IUnknown>> take_objects(SAFEARRAY* array);

/// What a provider gives for a text attribute that varies within its range.
IUnknown* providers_mixed_value();
Json call_text_pattern(const Place& place, const Json& request);
Json call_text_range(const Json& request);

Json serve(const Json& request);

}  // namespace deskhand::simulated
