// The channel between a client and the daemon, as a named pipe that only this user can open.
#include "os/channel.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/own_program.hpp"
#include "os/windows/processes.hpp"
#include "os/windows/spawn.hpp"
#include "os/windows/win32.hpp"

// After windows.h.
#include <sddl.h>

namespace deskhand {
namespace {

constexpr DWORD pipe_buffer = 1U << 16U;

/// Holds the state of an overlapped call on a pipe. It serves one call at a time.
class PipeCall {
 public:
  OVERLAPPED* fresh() {
    overlapped_ = {};
    overlapped_.hEvent = event_.get();
    return &overlapped_;
  }

  bool ends_within(Duration wait) const {
    return WaitForSingleObject(event_.get(), static_cast<DWORD>(wait.count())) == WAIT_OBJECT_0;
  }

  /// Waits for the call, cancels it if it has not ended within `wait`, and returns its error code
  /// or 0. A call that ended just before the cancellation counts as a success.
  DWORD finish(HANDLE pipe, BOOL started, Duration wait, DWORD& count) {
    if (const DWORD error = GetLastError(); started == FALSE && error != ERROR_IO_PENDING)
      return error;
    if (!ends_within(wait)) CancelIoEx(pipe, &overlapped_);
    return GetOverlappedResult(pipe, &overlapped_, &count, TRUE) == FALSE ? GetLastError() : 0;
  }

 private:
  win::KernelHandle event_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  OVERLAPPED overlapped_{};
};

class PipeChannel : public Channel {
 public:
  explicit PipeChannel(win::KernelHandle pipe) : pipe_(std::move(pipe)) {}

  bool send(std::string_view bytes, Deadline deadline) override {
    DWORD count = 0;
    const Duration wait = deadline.remaining();
    const BOOL started = WriteFile(pipe_.get(), bytes.data(), static_cast<DWORD>(bytes.size()),
                                   nullptr, writing_.fresh());
    return writing_.finish(pipe_.get(), started, wait, count) == 0 && count == bytes.size();
  }

  std::optional<std::string> receive(Duration wait) override {
    std::string bytes(pipe_buffer, '\0');
    DWORD count = 0;
    const BOOL started = ReadFile(pipe_.get(), bytes.data(), pipe_buffer, nullptr, tree_.fresh());
    const DWORD error = tree_.finish(pipe_.get(), started, wait, count);
    if (error != 0 && error != ERROR_OPERATION_ABORTED) return std::nullopt;
    bytes.resize(count);
    return bytes;
  }

 private:
  win::KernelHandle pipe_;
  PipeCall tree_;
  PipeCall writing_;
};

std::wstring pipe_name(const Context& context) {
  const std::string folder =
      lower_case(win::narrow(win::full_path(state_folder(context, "daemon"))));
  return win::wide(formatted(R"(\\.\pipe\deskhand-{:016x})",
                             Hasher().add(folder).add(security_context_id()).digest()));
}

class PipeListener : public ChannelListener {
 public:
  explicit PipeListener(const Context& context) : name_(pipe_name(context)) {
    // The integrity label prevents this user's unelevated programs from using an elevated daemon.
    const std::wstring rules = win::wide(formatted("D:P(A;;GA;;;{}){}", win::user_sid(),
                                                   win::is_elevated() ? "S:(ML;;NWNR;;;HI)" : ""));
    ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.c_str(), SDDL_REVISION_1,
                                                         out(descriptor_), nullptr);
    if (!descriptor_) throw win::system_error("make a private pipe", GetLastError());
    waiting_ = new_instance(FILE_FLAG_FIRST_PIPE_INSTANCE);
  }

  std::unique_ptr<Channel> accept(Duration wait) override {
    DWORD unused = 0;
    const BOOL started = ConnectNamedPipe(waiting_.get(), connecting_.fresh());
    const DWORD error = connecting_.finish(waiting_.get(), started, wait, unused);
    if (error == ERROR_OPERATION_ABORTED) return nullptr;
    // The next instance is created first, so that no other process can ever take the pipe's name.
    win::KernelHandle pipe = std::exchange(waiting_, new_instance(0));
    return error == 0 || error == ERROR_PIPE_CONNECTED
               ? std::make_unique<PipeChannel>(std::move(pipe))
               : nullptr;
  }

 private:
  win::KernelHandle new_instance(DWORD flags) const {
    SECURITY_ATTRIBUTES security{sizeof security, descriptor_.get(), FALSE};
    win::KernelHandle pipe = win::owned(
        CreateNamedPipeW(name_.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | flags,
                         PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES, pipe_buffer,
                         pipe_buffer, 0, &security));
    if (!pipe) throw win::system_error("open the daemon's pipe", GetLastError());
    return pipe;
  }

  std::wstring name_;
  Handle<void, win::free_local> descriptor_;
  win::KernelHandle waiting_;
  PipeCall connecting_;
};

}  // namespace

std::string security_context_id() { return win::security_context_of(GetCurrentProcessId()); }

std::unique_ptr<ChannelListener> listen_as_daemon(const Context& context) {
  return std::make_unique<PipeListener>(context);
}

std::unique_ptr<Channel> connect_to_daemon(const Context& context) {
  const std::wstring name = pipe_name(context);
  win::KernelHandle pipe;
  for (const Deadline wait_limit(Duration{500});; wait_limit.sleep(Duration{1})) {
    // SECURITY_IDENTIFICATION lets the server identify this client, but not impersonate it.
    pipe = win::owned(CreateFileW(
        name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
        FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr));
    if (pipe) break;
    if (GetLastError() != ERROR_PIPE_BUSY || wait_limit.passed()) return nullptr;
  }
  // Any process can create a pipe of this name, and would then receive the caller's secrets. The
  // server must therefore have the same security context as this process.
  ULONG server = 0;
  if (GetNamedPipeServerProcessId(pipe.get(), &server) == FALSE ||
      win::security_context_of(server) != security_context_id())
    return nullptr;
  // The caller has the right to bring a window to the front, and passes that right to the daemon.
  AllowSetForegroundWindow(server);
  return std::make_unique<PipeChannel>(std::move(pipe));
}

void start_own_program(const Context& context, const std::vector<std::string>& arguments,
                       const std::string& log_path) {
  const std::string state = win::narrow(win::full_path(state_folder(context, "daemon") + "\\.."));
  const std::string program = own_program_path();
  win::spawn({.program = program,
              .arguments = arguments,
              .log_path = log_path,
              .variables = {{"DESKHAND_STATE", state}},
              .folder = program.substr(0, program.rfind('\\') + 1)},
             context);
}

std::string build_stamp() {
  WIN32_FILE_ATTRIBUTE_DATA file{};
  const std::wstring program = win::wide(own_program_path());
  GetFileAttributesExW(program.c_str(), GetFileExInfoStandard, &file);
  return formatted("{} {}.{}", file.nFileSizeLow, file.ftLastWriteTime.dwHighDateTime,
                   file.ftLastWriteTime.dwLowDateTime);
}

std::string own_program_path() {
  constexpr DWORD max_length = 32'768;
  std::wstring path(max_length, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), max_length));
  return win::narrow(path);
}

}  // namespace deskhand
