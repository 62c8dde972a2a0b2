#include "platform/windows/launching/associations.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/files.hpp"
#include "os/windows/delay_load.hpp"
#include "os/windows/job.hpp"
#include "platform/windows/launching/scripts.hpp"
#include "platform/windows/launching/start_menu.hpp"

// After windows.h.
#include <shlwapi.h>

namespace deskhand::win {
namespace {

std::string associated(ASSOCF flags, ASSOCSTR what, const std::string& type) {
  std::array<wchar_t, 2048> text{};
  auto length = static_cast<DWORD>(text.size());
  const HRESULT result = DELAYED("shlwapi.dll", AssocQueryStringW)(
      flags | ASSOCF_INIT_IGNOREUNKNOWN, what, wide(type).c_str(), nullptr, text.data(), &length);
  return result == S_OK ? narrow(text.data()) : "";
}

/// `type` is a file's extension or a URI's scheme.
App default_app(ASSOCF flags, const std::string& type, Deadline deadline) {
  const auto app = std::make_shared<App>();
  Job([=](Heartbeat&) {
    app->id = associated(flags, ASSOCSTR_APPID, type);
    app->program = associated(flags, ASSOCSTR_EXECUTABLE, type);
  }).wait(deadline);
  return *app;
}

/// Returns the path without links, short names and trailing dots. The shell sees through these
/// when it picks a file's type, so every check must see through them too.
std::string real_path_of(const std::string& path) {
  const KernelHandle file = owned(
      CreateFileW(wide(path).c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  constexpr DWORD max_length = 32'768;
  std::wstring units(max_length, L'\0');
  const DWORD length =
      file ? GetFinalPathNameByHandleW(file.get(), units.data(), max_length, 0) : 0;
  if (const DWORD error = GetLastError(); length == 0 || length >= max_length)
    throw system_error("open " + quote(path), error);
  const std::string real = narrow({units.data(), length});
  constexpr std::string_view network = R"(\\?\UNC\)";
  constexpr std::string_view local = R"(\\?\)";
  return real.starts_with(network) ? R"(\\)" + real.substr(network.size())
                                   : real.substr(local.size());
}

}  // namespace

Opening opening_of_document(const std::string& path, Deadline deadline) {
  const std::string real = real_path_of(path);
  if (path.find(':', 2) != std::string::npos || real.ends_with('.') || real.ends_with(' ')) {
    throw Error(Code::BadArgument, formatted("{} is not the plain name of a file", quote(path)),
                "launch a program, with this name as its argument");
  }
  if (kind_of_file(real) == FileKind::Folder)
    return {Opening::Kind::Document, real, {.program = "explorer.exe"}};
  const std::string extension = extension_of(real);
  if (extension == ".lnk")
    return {Opening::Kind::Shortcut, real, {.program = target_of_shortcut(real, deadline)}};
  const App app = extension.empty() ? App{} : default_app(ASSOCF_NONE, extension, deadline);
  // A script is refused later, with a better reason, even if no application opens it.
  if (app.program.empty() && app.id.empty() && !is_script_file(real)) {
    throw Error(Code::NotFound, formatted("no application is set to open {}", quote(real)),
                "launch a program, with the document as its argument");
  }
  return {Opening::Kind::Document, real, app};
}

Opening opening_of_uri(const std::string& uri, Deadline deadline) {
  // Windows pastes the URI into a command line, where a quote or a space would start an argument.
  if (std::ranges::any_of(uri, [](unsigned char byte) { return byte <= ' ' || byte == '"'; })) {
    throw Error(Code::BadArgument, "a URI cannot hold a space, a quote or a control character",
                "write a space as %20, and a quote as %22");
  }
  const std::string scheme = lower_case(uri.substr(0, uri.find(':')));
  if (scheme == "file" || scheme == "shell") {
    throw Error(Code::BadArgument, formatted("a {}: URI can name a program or a script", scheme),
                "give the file's path, or the application's id");
  }
  const App app = default_app(ASSOCF_IS_PROTOCOL, scheme, deadline);
  const bool is_protocol = RegGetValueW(HKEY_CLASSES_ROOT, wide(scheme).c_str(), L"URL Protocol",
                                        RRF_RT_ANY, nullptr, nullptr, nullptr) == ERROR_SUCCESS;
  // The name of a type of file, such as "batfile", has a program too, but is no scheme.
  if (!is_protocol && !is_store_app(app)) {
    throw Error(Code::NotFound,
                formatted("no application is set to open a URI that begins with {}",
                          quote(elide_middle(scheme, 40) + ":")),
                "check the spelling, or install the application");
  }
  return {Opening::Kind::Uri, uri, app};
}

}  // namespace deskhand::win
