// The client's entry points: the class factory, the automation object, and the round trip.
#include "simulated_uia/client/client.hpp"

#include <map>
#include <mutex>
#include <thread>

#include "base/format.hpp"

namespace deskhand::simulated {
namespace {

struct Walker final : Object<IUIAutomationTreeWalker> {
  static HRESULT go(IUIAutomationElement* from, NavigateDirection direction,
                    IUIAutomationCacheRequest* request, IUIAutomationElement** out) {
    return fetch(remote_of(from),
                 {{"what", "navigate"}, {"direction", static_cast<int>(direction)}}, request, out);
  }
  HRESULT STDMETHODCALLTYPE GetParentElementBuildCache(IUIAutomationElement* from,
                                                       IUIAutomationCacheRequest* request,
                                                       IUIAutomationElement** out) override {
    return go(from, NavigateDirection_Parent, request, out);
  }
  HRESULT STDMETHODCALLTYPE GetFirstChildElementBuildCache(IUIAutomationElement* from,
                                                           IUIAutomationCacheRequest* request,
                                                           IUIAutomationElement** out) override {
    return go(from, NavigateDirection_FirstChild, request, out);
  }
  HRESULT STDMETHODCALLTYPE GetNextSiblingElementBuildCache(IUIAutomationElement* from,
                                                            IUIAutomationCacheRequest* request,
                                                            IUIAutomationElement** out) override {
    return go(from, NavigateDirection_NextSibling, request, out);
  }
};

/// Calls its handler from a thread of its own, as the real core does.
class Subscription {
 public:
  Subscription(const Remote& remote, IUIAutomationStructureChangedEventHandler* handler)
      : remote_(remote), handler_(win::share(handler)) {
    remote.send({{"what", "advise"}, {"listening", true}});
    const Json question = {{"what", "events"}};
    thread_ = std::thread([this, remote, question, seen = remote.send(question)]() mutable {
      CoInitializeEx(nullptr, COINIT_MULTITHREADED);
      while (!ended_ && SUCCEEDED(attempt([&] {
        const Json now = remote.send(question);
        if (std::exchange(seen, now) == now) return;
        note("event");
        handler_->HandleStructureChangedEvent(nullptr, StructureChangeType_ChildrenInvalidated,
                                              nullptr);
      }))) {
        Sleep(20);
      }
      CoUninitialize();
    });
  }
  Subscription(const Subscription&) = delete;
  Subscription& operator=(const Subscription&) = delete;
  ~Subscription() {
    if (GetCurrentThreadId() != adder_)
      note("breach: a handler was removed by another thread than added it");
    ended_ = true;
    thread_.join();
    attempt([&] { remote_.send({{"what", "advise"}, {"listening", false}}); });
  }

 private:
  Remote remote_;
  win::Com<IUIAutomationStructureChangedEventHandler> handler_;
  DWORD adder_ = GetCurrentThreadId();
  std::atomic<bool> ended_{false};
  std::thread thread_;
};

class Core final : public Object<IUIAutomation2> {
 public:
  HRESULT STDMETHODCALLTYPE put_ConnectionTimeout(DWORD /*time*/) override { return S_OK; }
  HRESULT STDMETHODCALLTYPE put_TransactionTimeout(DWORD time) override {
    return attempt([&] { transaction_timeout = time; });
  }
  HRESULT STDMETHODCALLTYPE put_AutoSetFocus(BOOL /*on*/) override { return S_OK; }
  HRESULT STDMETHODCALLTYPE CreateCacheRequest(IUIAutomationCacheRequest** out) override {
    return attempt([&] { *out = new CacheRequest; });
  }
  HRESULT STDMETHODCALLTYPE get_ControlViewWalker(IUIAutomationTreeWalker** out) override {
    return attempt([&] { *out = new Walker; });
  }
  HRESULT STDMETHODCALLTYPE get_ReservedMixedAttributeValue(IUnknown** out) override {
    return attempt([&] { *out = win::share(mixed_value()).release(); });
  }
  HRESULT STDMETHODCALLTYPE CreateTrueCondition(IUIAutomationCondition** out) override {
    return make(Json::array({"true"}), out);
  }
  HRESULT STDMETHODCALLTYPE CreatePropertyCondition(PROPERTYID id, VARIANT value,
                                                    IUIAutomationCondition** out) override {
    return make(Json::array({"is", id, json_of(value)}), out);
  }
  HRESULT STDMETHODCALLTYPE CreateNotCondition(IUIAutomationCondition* one,
                                               IUIAutomationCondition** out) override {
    return make(Json::array({"not", Condition::of(one)}), out);
  }
  HRESULT STDMETHODCALLTYPE CreateAndCondition(IUIAutomationCondition* one,
                                               IUIAutomationCondition* other,
                                               IUIAutomationCondition** out) override {
    return make(Json::array({"and", Condition::of(one), Condition::of(other)}), out);
  }
  HRESULT STDMETHODCALLTYPE CreateOrCondition(IUIAutomationCondition* one,
                                              IUIAutomationCondition* other,
                                              IUIAutomationCondition** out) override {
    return make(Json::array({"or", Condition::of(one), Condition::of(other)}), out);
  }

  HRESULT STDMETHODCALLTYPE ElementFromHandleBuildCache(UIA_HWND handle,
                                                        IUIAutomationCacheRequest* request,
                                                        IUIAutomationElement** out) override {
    auto* const window = static_cast<HWND>(handle);
    DWORD_PTR has_provider = 0;
    *out = nullptr;
    if (SendMessageTimeoutW(window, WM_GETOBJECT, 0, UiaRootObjectId, 0, transaction_timeout,
                            &has_provider) == 0) {
      return static_cast<HRESULT>(IsWindow(window) != FALSE ? UIA_E_TIMEOUT
                                                            : UIA_E_ELEMENTNOTAVAILABLE);
    }
    return fetch({has_provider == 0 ? 0 : win::process_of(window),
                  {42, static_cast<int>(win::id_of(window))}},
                 {{"what", "cache"}}, request, out);
  }

  HRESULT STDMETHODCALLTYPE AddStructureChangedEventHandler(
      IUIAutomationElement* element, TreeScope /*scope*/, IUIAutomationCacheRequest* /*request*/,
      IUIAutomationStructureChangedEventHandler* handler) override {
    const std::scoped_lock lock(mutex_);
    return attempt([&] { subscriptions_.try_emplace(handler, remote_of(element), handler); });
  }

  HRESULT STDMETHODCALLTYPE
  RemoveStructureChangedEventHandler(IUIAutomationElement* /*element*/,
                                     IUIAutomationStructureChangedEventHandler* handler) override {
    const std::scoped_lock lock(mutex_);
    return subscriptions_.erase(handler) == 1 ? S_OK : E_INVALIDARG;
  }

  // The core reports every event to the other handler, as a change of structure.
  HRESULT STDMETHODCALLTYPE AddPropertyChangedEventHandlerNativeArray(
      IUIAutomationElement*, TreeScope, IUIAutomationCacheRequest*,
      IUIAutomationPropertyChangedEventHandler*, PROPERTYID*, int) override {
    return S_OK;
  }
  HRESULT STDMETHODCALLTYPE RemovePropertyChangedEventHandler(
      IUIAutomationElement*, IUIAutomationPropertyChangedEventHandler*) override {
    return S_OK;
  }

 private:
  static HRESULT make(const Json& form, IUIAutomationCondition** out) {
    return attempt([&] { *out = new Condition(form); });
  }

  std::mutex mutex_;
  std::map<IUnknown*, Subscription> subscriptions_;
};

struct Factory final : Object<IClassFactory, IClassFactory> {
  HRESULT STDMETHODCALLTYPE CreateInstance(IUnknown* /*outer*/, REFIID id, void** out) override {
    return win::Com<IUnknown>(new Core)->QueryInterface(id, out);
  }
  HRESULT STDMETHODCALLTYPE LockServer(BOOL /*lock*/) override { return S_OK; }
};

void note_what_is_left() {
  note(live_objects == 0 ? "no objects left"
                         : formatted("breach: {} objects leaked", live_objects.load()));
}

/// A pipe to a program. It serves one request at a time and is then kept for the next request,
/// because a new pipe and its thread cost more than a request.
struct Connection {
  win::KernelHandle pipe;
  win::KernelHandle done{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  std::unique_ptr<std::array<char, max_message_length>> reply =
      std::make_unique_for_overwrite<std::array<char, max_message_length>>();
};

std::mutex idle_mutex;
std::multimap<DWORD, Connection> idle_connections;

Connection connect_to(DWORD pid) {
  for (const std::scoped_lock lock(idle_mutex); auto idle = idle_connections.extract(pid);) {
    // The pipe is broken if the program has ended. A new program may have the same id.
    if (PeekNamedPipe(idle.mapped().pipe.get(), nullptr, 0, nullptr, nullptr, nullptr) != FALSE)
      return std::move(idle.mapped());
  }
  win::KernelHandle pipe;
  while (!(pipe = win::owned(CreateFileW(pipe_of(pid).c_str(), GENERIC_READ | GENERIC_WRITE, 0,
                                         nullptr, OPEN_EXISTING, FILE_FLAG_OVERLAPPED, nullptr)))) {
    if (GetLastError() != ERROR_PIPE_BUSY) throw Failure(UIA_E_ELEMENTNOTAVAILABLE);
    Sleep(1);
  }
  DWORD mode = PIPE_READMODE_MESSAGE;
  SetNamedPipeHandleState(pipe.get(), &mode, nullptr, nullptr);
  return {.pipe = std::move(pipe)};
}

Json round_trip(DWORD pid, std::string request) {
  Connection connection = connect_to(pid);
  const auto& [pipe, done, reply] = connection;
  OVERLAPPED progress{};
  progress.hEvent = done.get();
  DWORD count = 0;
  if (TransactNamedPipe(pipe.get(), request.data(), static_cast<DWORD>(request.size()),
                        reply->data(), max_message_length, &count, &progress) == FALSE &&
      GetLastError() != ERROR_IO_PENDING)
    throw Failure(UIA_E_ELEMENTNOTAVAILABLE);
  const bool in_time = WaitForSingleObject(done.get(), transaction_timeout) == WAIT_OBJECT_0;
  if (!in_time) CancelIo(pipe.get());
  if (GetOverlappedResult(pipe.get(), &progress, &count, TRUE) == FALSE)
    throw Failure(in_time ? UIA_E_ELEMENTNOTAVAILABLE : UIA_E_TIMEOUT);
  Json answer = Json::parse(std::string_view(reply->data(), count));
  const std::scoped_lock lock(idle_mutex);
  idle_connections.emplace(pid, std::move(connection));
  return answer;
}

}  // namespace

void note(const std::string& line) {
  // The file is never closed, because the last line is written while the process exits.
  static auto* const file = [] {
    std::array<wchar_t, 1024> path{};
    GetEnvironmentVariableW(L"SIMULATED_UIA_LOG", path.data(), 1024);
    return CreateFileW(path.data(), FILE_APPEND_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr,
                       OPEN_ALWAYS, 0, nullptr);
  }();
  DWORD written = 0;
  WriteFile(file, (line + "\n").data(), static_cast<DWORD>(line.size() + 1), &written, nullptr);
}

/// Every way to read a property that is not cached ends here.
HRESULT not_simulated(const char* method) {
  note(formatted("breach: {} is not simulated", method));
  return E_NOTIMPL;
}

HRESULT attempt(const std::function<void()>& work) {
  try {
    work();
    return S_OK;
  } catch (const Failure& failure) {
    return failure.code;
  }
}

Json Remote::send(Json request) const {
  APTTYPE apartment{};
  APTTYPEQUALIFIER qualifier{};
  CoGetApartmentType(&apartment, &qualifier);
  if (apartment != APTTYPE_MTA || qualifier == APTTYPEQUALIFIER_IMPLICIT_MTA)
    note("breach: a call from outside the multithreaded apartment");
  if (pid == 0) return request["what"] == "cache" ? Json{{"id", id}} : Json();
  request["id"] = id;
  Json answer = round_trip(pid, request.dump());
  if (request["what"] != "events")
    note(formatted("{} {}", request.value("method", request.value("what", "")),
                   answer.value("visited", 0)));
  for (const std::string& failure : answer.value("passed_over", std::vector<std::string>()))
    note("provider: " + failure);
  if (answer.contains("failure")) throw Failure(answer["failure"].get<long long>());
  return std::move(answer["value"]);
}

HRESULT fetch(const Remote& from, Json message, IUIAutomationCacheRequest* request,
              IUIAutomationElement** out) {
  *out = nullptr;
  message.update(static_cast<CacheRequest*>(request)->wanted);
  return attempt([&] { *out = make_element(from.pid, from.send(message)); });
}

}  // namespace deskhand::simulated

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
STDAPI DllGetClassObject(REFCLSID wanted, REFIID id, void** out) {
  using namespace deskhand::simulated;
  static const int at_exit = std::atexit(note_what_is_left);
  if (at_exit != 0 || wanted != __uuidof(CUIAutomation8)) return CLASS_E_CLASSNOTAVAILABLE;
  return deskhand::win::Com<IUnknown>(new Factory)->QueryInterface(id, out);
}
