// A test that uses the stand-ins of tests/stand_ins/windows, and that may change the registry. Each
// change is undone when the test ends.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <ranges>

#include "end_to_end/driver.hpp"
#include "os/windows/win32.hpp"

namespace deskhand::test {

class WithStandIns : public OnDesktop {
 protected:
  void TearDown() override {
    OnDesktop::TearDown();
    for (const auto& step : std::views::reverse(undo)) step();
  }

  static std::string native(const std::string& path) { return win::narrow(win::full_path(path)); }

  /// Copies the stand-in program under this name into a folder on PATH, and returns its path.
  std::string install_as(const std::string& name) {
    std::filesystem::create_directories(win::wide(scratch / "bin"));
    environment["PATH"] = native(scratch / "bin") + ";" + environment["PATH"];
    write_file(scratch / ("bin/" + name), content_of(STAND_IN_PROGRAM));
    return native(scratch / ("bin/" + name));
  }

  void set_registry(HKEY root, const std::string& key_path, const std::string& value_name,
                    const std::string& text) {
    const std::wstring key = win::wide(key_path);
    const std::wstring name = win::wide(value_name);
    const auto set = [=](const std::wstring& value) {
      return RegSetKeyValueW(root, key.c_str(), name.c_str(), REG_SZ, value.c_str(),
                             static_cast<DWORD>((value.size() + 1) * sizeof(wchar_t)));
    };
    std::array<wchar_t, 4096> old{};
    DWORD size = sizeof old;
    const bool existed = RegGetValueW(root, key.c_str(), name.c_str(), RRF_RT_REG_SZ, nullptr,
                                      old.data(), &size) == ERROR_SUCCESS;
    undo.emplace_back(
        [=] { existed ? set(old.data()) : RegDeleteKeyValueW(root, key.c_str(), name.c_str()); });
    ASSERT_EQ(set(win::wide(text)), ERROR_SUCCESS) << key_path;
  }

  std::vector<std::function<void()>> undo;
};

}  // namespace deskhand::test
