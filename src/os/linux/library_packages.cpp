// Names the package of each shared library that deskhand loads. scripts/package reads this table
// for the dependencies of the .deb.
#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "os/posix/system.hpp"

namespace deskhand {
namespace {

struct LibraryPackage {
  std::string_view library;
  std::string_view debian;
  std::string_view fedora;
};

constexpr auto library_packages = std::to_array<LibraryPackage>({
    {"libXau.so.6", "libxau6", "libXau"},
    {"libcurl.so.4", "libcurl4", "libcurl"},
    {"libei.so.1", "libei1", "libei"},
    {"libgio-2.0.so.0", "libglib2.0-0", "glib2"},
    {"libpipewire-0.3.so.0", "libpipewire-0.3-0", "pipewire-libs"},
    {"libpng16.so.16", "libpng16-16", "libpng"},
    {"libsystemd.so.0", "libsystemd0", "systemd-libs"},
    {"libturbojpeg.so.0", "libturbojpeg0", "turbojpeg"},
    {"libwayland-client.so.0", "libwayland-client0", "libwayland-client"},
    {"libxcb-composite.so.0", "libxcb-composite0", "libxcb"},
    {"libxcb-randr.so.0", "libxcb-randr0", "libxcb"},
    {"libxcb-res.so.0", "libxcb-res0", "libxcb"},
    {"libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"},
    {"libxcb-xtest.so.0", "libxcb-xtest0", "libxcb"},
    {"libxcb.so.1", "libxcb1", "libxcb"},
    {"libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"},
    {"libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"},
});

}  // namespace

std::string how_to_install(std::string_view library) {
  const auto* found = std::ranges::find(library_packages, library, &LibraryPackage::library);
  if (found == library_packages.end()) return "install the package that has the library";
  return formatted("install the package {} (Debian, Ubuntu) or {} (Fedora, RHEL)", found->debian,
                   found->fedora);
}

}  // namespace deskhand
