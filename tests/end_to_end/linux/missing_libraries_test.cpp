// Tests that the program starts without its shared libraries, and names the package of each.
#include <filesystem>

#include "end_to_end/linux/on_x11.hpp"
#include "os/posix/system.hpp"

namespace deskhand::test {
namespace {

using MissingLibraries = OnX11;

TEST_F(MissingLibraries, TheErrorNamesThePackage) {
  launch({"galculator"});
  for (const auto& [library, package] :
       {std::pair("libsystemd.so.0", "libsystemd0"), std::pair("libxcb.so.1", "libxcb1"),
        std::pair("libXau.so.6", "libxau6"), std::pair("libpng16.so.16", "libpng16-16")}) {
    // The loader gives up on a library when the first file of that name is broken.
    write_file(scratch / library, "");
    const ProcessResult result = try_run({"env", "LD_LIBRARY_PATH=" + scratch.folder(),
                                          DESKHAND_PROGRAM, "capture", "--window", "galculator"});
    EXPECT_THAT(result.errors, testing::AllOf(HasSubstr(library), HasSubstr(package)));
    std::filesystem::remove(scratch / library);
  }
}

TEST_F(MissingLibraries, EveryLoadedLibraryHasAPackage) {
  const std::string sources = SOURCE_FOLDER "/src";
  const Words libraries = lines_of(run({"grep", "-rhoP", R"(_library = "\K[^"]+)",
                                        sources + "/os/linux", sources + "/platform/linux"})
                                       .output);
  EXPECT_THAT(libraries, testing::Contains("libxcb.so.1"));
  for (const std::string& library : libraries)
    EXPECT_THAT(how_to_install(library), HasSubstr("Debian")) << library;
}

}  // namespace
}  // namespace deskhand::test
