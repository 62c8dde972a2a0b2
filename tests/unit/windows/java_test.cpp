// How `launch` switches the Java Access Bridge on, and how Java's coordinates are converted.
#include "base/format.hpp"
#include "os/files.hpp"
#include "platform/windows/accessibility/java/enable.hpp"
#include "platform/windows/accessibility/java/scale.hpp"
#include "support/process.hpp"

namespace deskhand::test {
namespace {

class JavaLaunch : public testing::Test {
 protected:
  void add_runtime(const std::string& folder, const Words& libraries) const {
    make_folder(scratch_ / folder);
    for (const std::string& name : libraries)
      write_file(scratch_ / formatted("{}/{}", folder, name), "");
  }
  LaunchRequest launch(const std::string& program, LaunchRequest request = {},
                       const Environment& inherited = {}) const {
    win::switch_on_java_bridge(scratch_ / program, inherited, request);
    return request;
  }

  const std::string option{win::java_bridge_option};

 private:
  Scratch scratch_;
};

TEST_F(JavaLaunch, JavaItselfGetsAnArgumentThatNoOtherRuntimeInherits) {
  add_runtime("bin", {"java.dll", "javaaccessbridge.dll"});
  const LaunchRequest request = launch("bin/javaw.exe", {.arguments = {"-jar", "app.jar"}});
  EXPECT_THAT(request.arguments, ElementsAre(option, "-jar", "app.jar"));
  EXPECT_THAT(request.variables, IsEmpty());
}

TEST_F(JavaLaunch, AProgramWithItsOwnRuntimeKeepsTheUsersOptions) {
  add_runtime("runtime", {});
  add_runtime("runtime/bin", {"java.dll", "JavaAccessBridge-64.dll"});
  const Environment inherited{{"JAVA_TOOL_OPTIONS", "-Xmx1g"}};
  EXPECT_EQ(launch("app.exe", {}, inherited).variables,
            (Environment{{"JAVA_TOOL_OPTIONS", "-Xmx1g " + option}}));
  EXPECT_EQ(
      launch("app.exe", {.variables = {{"Java_Tool_Options", "-Xmx2g"}}}, inherited).variables,
      (Environment{{"JAVA_TOOL_OPTIONS", "-Xmx2g " + option}}));
}

TEST_F(JavaLaunch, JavaBehindAShortcutGetsTheVariable) {
  add_runtime("bin", {"java.dll", "javaaccessbridge.dll"});
  const LaunchRequest request = launch("bin/javaw.exe", {.opening = Opening{}});
  EXPECT_THAT(request.arguments, IsEmpty());
  EXPECT_EQ(request.variables, (Environment{{"JAVA_TOOL_OPTIONS", option}}));
}

TEST_F(JavaLaunch, ARuntimeThatCouldNotLoadTheBridgeIsLeftAlone) {
  add_runtime("small", {"java.dll"});
  add_runtime("full", {"java.dll", "javaaccessbridge.dll"});
  EXPECT_THAT(launch("small/java.exe").arguments, IsEmpty());
  EXPECT_THAT(launch("small/app.exe").variables, IsEmpty());
  EXPECT_THAT(launch("notepad.exe").variables, IsEmpty());
  EXPECT_THAT(launch("full/java.exe", {.arguments = {"--limit-modules=java.desktop"}}).arguments,
              testing::SizeIs(1));
}

TEST(JavaScale, ScaledUnitsAndPixelsBothBecomePixels) {
  const Rect window{300, 150, 901, 600};
  const win::java::Scale units({200, 100, 601, 400}, window);
  EXPECT_EQ(units.on_desktop({220, 140, 100, 20}), (Rect{330, 210, 150, 30}));
  EXPECT_EQ(units.in_java({330, 210}), (Point{220, 140}));
  const win::java::Scale pixels({300, 150, 902, 600}, window);
  EXPECT_EQ(pixels.on_desktop({330, 210, 150, 30}), (Rect{330, 210, 150, 30}));
}

}  // namespace
}  // namespace deskhand::test
