// What a provider's program calls, and the pipe on which it then serves requests.
#include <mutex>

#include "os/windows/job.hpp"
#include "simulated_uia/object.hpp"
#include "simulated_uia/server/server.hpp"

namespace deskhand::simulated {
namespace {

std::atomic<int> events_raised{0};
/// Held through a request. A pattern call that runs a modal loop thus blocks all others.
std::mutex one_at_a_time;

LRESULT CALLBACK on_request(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message != WM_USER) return DefWindowProcW(window, message, first, second);
  Json& request = *win::as_pointer<Json*>(second);
  request = serve(request);
  return 0;
}

void serve_connection(const std::shared_ptr<void>& pipe, HWND messenger) {
  std::string bytes(1U << 20U, '\0');
  DWORD count = 0;
  while (ReadFile(pipe.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) !=
         FALSE) {
    Json message = Json::parse(bytes.substr(0, count));
    if (message["what"] == "events") {
      message = {{"value", events_raised.load()}};
    } else {
      const std::scoped_lock lock(one_at_a_time);
      SendMessageW(messenger, WM_USER, 0, win::as_parameter(&message));
    }
    const std::string reply = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    WriteFile(pipe.get(), reply.data(), static_cast<DWORD>(reply.size()), &count, nullptr);
  }
}

win::KernelHandle new_pipe() {
  return win::owned(CreateNamedPipeW(pipe_of(GetCurrentProcessId()).c_str(), PIPE_ACCESS_DUPLEX,
                                     PIPE_TYPE_MESSAGE | PIPE_READMODE_MESSAGE,
                                     PIPE_UNLIMITED_INSTANCES, 65536, 65536, 0, nullptr));
}

void start_serving() {
  WNDCLASSW type{};
  type.lpfnWndProc = on_request;
  type.lpszClassName = L"SimulatedUia";
  RegisterClassW(&type);
  HWND messenger = CreateWindowExW(0, type.lpszClassName, L"", 0, 0, 0, 0, 0,
                                   win::as_pointer<HWND>(-3), nullptr, nullptr, nullptr);
  const win::Job listener([messenger,
                           pipe = std::shared_ptr<void>(new_pipe())](win::Heartbeat&) mutable {
    for (;;) {
      ConnectNamedPipe(pipe.get(), nullptr);
      const win::Job connection([messenger, connected = std::exchange(pipe, new_pipe())](
                                    win::Heartbeat&) { serve_connection(connected, messenger); });
    }
  });
}

/// The provider that stands for a window. The host of no window serves as the reserved values.
struct HostProvider final : Object<RawProvider, RawProvider> {
  explicit HostProvider(HWND handle) : window(handle) {}
  HRESULT STDMETHODCALLTYPE get_ProviderOptions(ProviderOptions* out) override {
    *out = ProviderOptions_ServerSideProvider;
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE GetPatternProvider(PATTERNID /*id*/, IUnknown** out) override {
    *out = nullptr;
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE GetPropertyValue(PROPERTYID id, VARIANT* out) override {
    out->vt = id == UIA_NativeWindowHandlePropertyId ? VT_I4 : VT_EMPTY;
    out->lVal = static_cast<LONG>(win::id_of(window));
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE get_HostRawElementProvider(RawProvider** out) override {
    *out = nullptr;
    return S_OK;
  }

  HWND window;
};

}  // namespace

IUnknown* providers_mixed_value() {
  static auto* const mixed = new HostProvider(nullptr);
  return mixed;
}

}  // namespace deskhand::simulated

using namespace deskhand::simulated;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
LRESULT WINAPI UiaReturnRawElementProvider(HWND window, WPARAM /*first*/, LPARAM /*second*/,
                                           IRawElementProviderSimple* provider) {
  static std::once_flag once;
  register_provider(window, provider);
  // A program passes no provider when its window is destroyed.
  if (provider == nullptr) return 0;
  std::call_once(once, start_serving);
  return 1;
}

HRESULT WINAPI UiaHostProviderFromHwnd(HWND window, IRawElementProviderSimple** out) {
  *out = IsWindow(window) != FALSE ? new HostProvider(window) : nullptr;
  return *out == nullptr ? E_INVALIDARG : S_OK;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// exports.def gives these functions the names that providers call. They ignore their arguments.
extern "C" {
HRESULT WINAPI count_event() {
  ++events_raised;
  return S_OK;
}
HRESULT WINAPI keep_provider() { return S_OK; }
BOOL WINAPI report_listeners() { return TRUE; }
HRESULT WINAPI give_mixed_value(IUnknown** out) {
  *out = deskhand::win::share(providers_mixed_value()).release();
  return S_OK;
}
HRESULT WINAPI give_unsupported_value(IUnknown** out) {
  static auto* const reserved = new HostProvider(nullptr);
  *out = deskhand::win::share(reserved).release();
  return S_OK;
}
}
