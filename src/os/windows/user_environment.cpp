#include "os/windows/user_environment.hpp"

#include <utility>

#include "model/secrets.hpp"
#include "os/windows/delay_load.hpp"
#include "os/windows/win32.hpp"

// After windows.h.
#include <userenv.h>

namespace deskhand::win {
namespace {

void destroy_block(void* block) { DELAYED("userenv.dll", DestroyEnvironmentBlock)(block); }

Environment logon_environment() {
  const auto create_block = DELAYED("userenv.dll", CreateEnvironmentBlock);
  KernelHandle token;
  OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY | TOKEN_DUPLICATE, out(token));
  void* block = nullptr;
  if (!token || create_block(&block, token.get(), FALSE) == FALSE)
    throw system_error("read the user's environment", GetLastError());
  const Handle<void, destroy_block> owner(block);
  return parse_environment_block(static_cast<const wchar_t*>(block));
}

}  // namespace

Environment parse_environment_block(const wchar_t* block) {
  Environment environment;
  for (const wchar_t* entry = block; entry != nullptr && *entry != 0; entry += wcslen(entry) + 1) {
    const std::wstring_view text = entry;
    // The names of the drives' current folders begin with "=".
    const std::size_t equals = text.find(L'=', 1);
    if (equals == std::wstring_view::npos) continue;
    environment.emplace(variable_name(std::wstring(text.substr(0, equals))),
                        narrow(text.substr(equals + 1)));
  }
  return environment;
}

Environment launch_environment(const Context& caller) {
  // The user's variables may hold secrets that the caller lacks, and copies of the caller's
  // secrets.
  Context user{.environment = logon_environment()};
  set_secrets_aside(user);
  user.secrets = caller.secrets;
  set_secrets_aside(user);
  for (const std::string& name : caller.unset_variables) user.environment.erase(name);

  Environment environment = caller.environment;
  environment.merge(user.environment);
  // A client that is built on Electron sets this variable for its servers. With the variable, every
  // Electron program runs as Node and opens no window.
  environment.erase("ELECTRON_RUN_AS_NODE");
  return environment;
}

}  // namespace deskhand::win
