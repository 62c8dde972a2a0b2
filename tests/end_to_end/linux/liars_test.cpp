// Tests programs that report a tree with a cycle, with no end, or with a false number of children.

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

class Liar : public OnX11, public testing::WithParamInterface<std::string> {};

TEST_P(Liar, GetsABoundedAnswer) {
  in_background({LIAR_PROGRAM, GetParam()});
  const std::string window =
      json({"wait", "--window", GetParam(), "--timeout", "120"})["windows"].at(0)["ref"];
  for (const Words& words : {Words{"snapshot"}, Words{"tree"}, Words{"find", "Honest"}}) {
    const ProcessResult ran = deskhand(words + Words{"--window", window, "--deadline", "200"});
    EXPECT_THAT(ran.output, HasSubstr("Honest"));
    EXPECT_LE(ran.output.size(), 16U * 1024U);
    EXPECT_EQ(ran.errors.find("too large") != std::string::npos,
              GetParam() == "deep" || GetParam() == "endless");
  }
  if (GetParam() == "deep") {
    EXPECT_EQ(error_code({"click", "Honest", "--window", window}), "ambiguous");
  }
}

INSTANTIATE_TEST_SUITE_P(Linux, Liar, testing::Values("cycle", "deep", "endless", "boast"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace deskhand::test
