// Joins providers and windows into one tree.
#include <map>

#include "base/format.hpp"
#include "simulated_uia/server/server.hpp"

namespace deskhand::simulated {
namespace {

// The core keeps its references to providers for good.
std::map<HWND, RawProvider*> window_providers;
std::map<RawProvider*, Place> handed_out;

HWND host_of(RawProvider* provider) {
  win::Com<RawProvider> host;
  fails(provider->get_HostRawElementProvider(out(host)), "get_HostRawElementProvider");
  if (!host) return nullptr;
  win::Variant handle;
  host->GetPropertyValue(UIA_NativeWindowHandlePropertyId, &handle.raw);
  return win::window_of(static_cast<std::uint32_t>(handle.raw.lVal));
}

RawProvider* own_provider(HWND window) {
  // WPF has no provider for a window until the window has content, so the window is asked again.
  if (window_providers[window] == nullptr) SendMessageW(window, WM_GETOBJECT, 0, UiaRootObjectId);
  return window_providers[window];
}

Place place_of(HWND window) {
  if (window == nullptr) return {};
  // A parent can speak for its child windows, as a WinForms combo box does for its edit control.
  HWND parent = win::has_style(window, WS_CHILD) ? GetParent(window) : nullptr;
  win::Com<RawProvider> other;
  if (const auto overrider = win::query<IRawElementProviderHwndOverride>(
          parent == nullptr ? nullptr : own_provider(parent)))
    overrider->GetOverrideProviderForHwnd(window, out(other));
  return {window, other ? other.release() : own_provider(window)};
}

Place ask_provider(const Place& from, int direction) {
  const auto fragment = win::query<IRawElementProviderFragment>(from.provider);
  if (!fragment) return {};
  win::Com<IRawElementProviderFragment> next;
  const HRESULT result = fragment->Navigate(static_cast<NavigateDirection>(direction), out(next));
  if (win::is_code(result, UIA_E_ELEMENTNOTAVAILABLE)) must(result);
  fails(result, "Navigate", direction);
  return place_in(from, next.get());
}

/// A window whose provider names a parent is listed under that parent, and not among the windows.
bool is_listed_by_provider(const Place& place) {
  return place.is_fragment || ask_provider(place, NavigateDirection_Parent);
}

Place first_listed_from(Place place) {
  while (place && !is_listed_by_provider(place))
    place = ask_provider(place, NavigateDirection_NextSibling);
  return place;
}

/// Returns the owned window or child window of `parent` that follows `last`, which may be null.
/// After the last window come the children that the provider of `parent` lists.
Place child_after(HWND parent, HWND last) {
  std::vector<HWND> windows;
  if (!win::has_style(parent, WS_CHILD)) windows = win::children_of(nullptr);
  std::erase_if(windows, [&](HWND window) { return GetWindow(window, GW_OWNER) != parent; });
  const auto next = std::ranges::find(windows, last);
  if (last != nullptr) windows.erase(windows.begin(), next == windows.end() ? next : next + 1);
  for (HWND owned : windows) {
    if (IsWindowVisible(owned) == FALSE) continue;
    if (const Place place = place_of(owned); !is_listed_by_provider(place)) return place;
  }
  const bool follows_child = last != nullptr && win::has_style(last, WS_CHILD);
  for (HWND child = follows_child ? GetWindow(last, GW_HWNDNEXT) : GetWindow(parent, GW_CHILD);
       child != nullptr; child = GetWindow(child, GW_HWNDNEXT)) {
    if (IsWindowVisible(child) == FALSE) continue;
    if (const Place place = place_of(child); !is_listed_by_provider(place)) return place;
  }
  return first_listed_from(ask_provider(place_of(parent), NavigateDirection_FirstChild));
}

/// Takes one step in the raw view.
Place step(const Place& from, int direction) {
  ++request_log.visited;
  if (direction == NavigateDirection_FirstChild) {
    return from.is_fragment ? first_listed_from(ask_provider(from, direction))
                            : child_after(from.window, nullptr);
  }
  if (is_listed_by_provider(from)) {
    const Place next = ask_provider(from, direction);
    return direction == NavigateDirection_Parent ? next : first_listed_from(next);
  }
  HWND parent = win::has_style(from.window, WS_CHILD) ? GetParent(from.window)
                                                      : GetWindow(from.window, GW_OWNER);
  if (parent == nullptr || direction == NavigateDirection_Parent) return place_of(parent);
  return child_after(parent, from.window);
}

bool is_in_control_view(const Place& place) {
  win::Variant value;
  if (place.provider != nullptr)
    place.provider->GetPropertyValue(UIA_IsControlElementPropertyId, &value.raw);
  return value.raw.vt != VT_BOOL || value.raw.boolVal != VARIANT_FALSE;
}

/// Returns the first place in the view among `place`, its later siblings and their descendants.
Place first_in_view(Place place) {
  for (; place; place = step(place, NavigateDirection_NextSibling)) {
    if (is_in_control_view(place)) return place;
    if (const Place inner = first_in_view(step(place, NavigateDirection_FirstChild))) return inner;
  }
  return {};
}

}  // namespace

bool fails(HRESULT result, const char* what, int id) {
  constexpr std::size_t max_failures = 20;
  if (FAILED(result) && request_log.failures.size() < max_failures)
    request_log.failures.push_back(
        formatted("{} {} gave {:#x}.", what, id, static_cast<unsigned>(result)));
  return FAILED(result);
}

void register_provider(HWND window, RawProvider* provider) {
  window_providers[window] = win::share(provider).release();
}

Place place_in(const Place& near_by, IUnknown* object) {
  RawProvider* provider = win::query<RawProvider>(object).release();
  if (provider == nullptr) return {};
  if (HWND host = host_of(provider)) return {host, provider};
  return {near_by.window, provider, provider != window_providers[near_by.window]};
}

Json handle_of(const Place& place) {
  if (!place.is_fragment && place.provider == window_providers[place.window])
    return runtime_id_of(place);
  handed_out[place.provider] = place;
  return win::as_parameter(place.provider);
}

Place place_by_handle(const Json& handle) {
  if (handle.is_number()) return handed_out[win::as_pointer<RawProvider*>(handle.get<LPARAM>())];
  return place_of(win::window_of(static_cast<std::uint32_t>(handle[1].get<int>())));
}

std::vector<int> runtime_id_of(const Place& place) {
  std::vector<int> id{42, static_cast<int>(win::id_of(place.window))};
  if (!place.is_fragment) return id;
  win::Variant own;
  own.raw.vt = VT_I4 | VT_ARRAY;
  const auto fragment = win::query<IRawElementProviderFragment>(place.provider);
  if (!fragment || fails(fragment->GetRuntimeId(&own.raw.parray), "GetRuntimeId") ||
      own.raw.parray == nullptr)
    return {};
  const auto numbers = std::get<std::vector<double>>(own.contents());
  const bool is_relative = !numbers.empty() && numbers[0] == UiaAppendRuntimeId;
  if (!is_relative) id.clear();
  for (const double number : numbers) id.push_back(static_cast<int>(number));
  return id;
}

Place navigate_raw(const Place& from, int direction) { return step(from, direction); }

Place navigate(Place from, int direction) {
  if (direction == NavigateDirection_FirstChild) return first_in_view(step(from, direction));
  for (;;) {
    if (direction == NavigateDirection_NextSibling) {
      if (const Place next = first_in_view(step(from, direction))) return next;
    }
    from = step(from, NavigateDirection_Parent);
    if (!from || is_in_control_view(from))
      return direction == NavigateDirection_Parent ? from : Place{};
  }
}

}  // namespace deskhand::simulated
