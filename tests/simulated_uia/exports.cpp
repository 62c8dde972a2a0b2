// What a provider's program calls, and the pipe on which it then serves requests.
#include <mutex>

#include "os/windows/job.hpp"
#include "simulated_uia/wire.hpp"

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
    const std::string reply = message.dump();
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

}  // namespace
}  // namespace deskhand::simulated

using namespace deskhand::simulated;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
LRESULT WINAPI UiaReturnRawElementProvider(HWND window, WPARAM /*first*/, LPARAM /*second*/,
                                           IRawElementProviderSimple* provider) {
  static std::once_flag once;
  std::call_once(once, start_serving);
  register_provider(window, provider);
  return 1;
}

HRESULT WINAPI UiaRaiseStructureChangedEvent(IRawElementProviderSimple* /*provider*/,
                                             StructureChangeType /*change*/, int* /*id*/,
                                             int /*length*/) {
  ++events_raised;
  return S_OK;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
