// Runs the contract suite on Swing, through the Java Access Bridge of a Java runtime for Windows.
#include "end_to_end/contract.hpp"
#include "end_to_end/scenes/scene.hpp"

namespace deskhand::test {
namespace {

Words java_command(const std::string& main_class) {
  // These two options shorten the start.
  return {JAVA_PROGRAM, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", JAVA_FIXTURES,
          main_class};
}

auto in_swing() {
  return testing::Values(
      Toolkit{"swing", java_command("Swing"), {Gap::NoListRows, Gap::SlidersMoveInSteps}});
}

const auto by_java_toolkit = [](const auto& instance) { return instance.param.name; };

INSTANTIATE_TEST_SUITE_P(Java, Contract, in_swing(), by_java_toolkit);
INSTANTIATE_TEST_SUITE_P(Java, Controls, in_swing(), by_java_toolkit);
INSTANTIATE_TEST_SUITE_P(Java, RichControls, in_swing(), by_java_toolkit);
INSTANTIATE_TEST_SUITE_P(Java, Scenes,
                         testing::Values(SceneToolkit{"java",
                                                      java_command("Scene"),
                                                      {"list", "item", "mixed", "placeholder"}}),
                         by_java_toolkit);

}  // namespace
}  // namespace deskhand::test
