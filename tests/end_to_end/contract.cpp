#include "end_to_end/contract.hpp"

namespace deskhand::test {

void Contract::SetUp() {
  OnDesktop::SetUp();
  open();
}

void Contract::open(const Words& options) {
  const Json opened = launch(GetParam().command + Words{scratch / "log"} + options);
  window = opened.at("ref");
  pid = opened.at("pid");
  logged();
}

std::string Contract::act_despite(Gap gap, const Words& words) {
  if (!lacks(gap)) return outcome_of(act(words));
  const Json refusal = act(words);
  EXPECT_EQ(outcome_of(refusal), "not_invokable");
  EXPECT_THAT(refusal.value("hint", ""), HasSubstr("--headed"));
  EXPECT_THAT(logged(), IsEmpty());
  return outcome_of(act(words + Words{"--headed"}));
}

Words Contract::logged() {
  const Words all = lines_of(content_of(scratch / "log"));
  const auto first = static_cast<std::ptrdiff_t>(std::exchange(lines_read_, all.size()));
  return {all.begin() + first, all.end()};
}

}  // namespace deskhand::test
