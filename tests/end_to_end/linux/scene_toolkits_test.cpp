// Runs the scenes in each Linux toolkit.
#include "end_to_end/linux/scene_toolkits.hpp"

namespace deskhand::test {
namespace {

INSTANTIATE_TEST_SUITE_P(Linux, Scenes, in_every_toolkit(), scene_toolkit_name);

}  // namespace
}  // namespace deskhand::test
