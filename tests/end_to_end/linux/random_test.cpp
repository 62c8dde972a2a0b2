// Runs seeded random actions on refs that were taken once. A model of the fixture predicts what
// each action must do, and the fixture's log shows what it did.

#include <map>
#include <random>

#include "end_to_end/linux/on_x11.hpp"

namespace deskhand::test {
namespace {

struct Expected {
  Words command;
  /// The effect or the error code. It is empty when an identical control replaces a control,
  /// because both "changed" and "unchanged" are then true.
  std::string outcome;
  Words logged;
  /// A rebuilt control is followed only while the labels beside it stay as they were.
  bool may_be_stale = false;
};

class RandomActions : public OnX11, public testing::WithParamInterface<std::string> {
 protected:
  void take_refs() {
    window_ = launch(fixture(GetParam()))["ref"];
    const std::string& window = window_;
    text({"select", "Two", "--window", window, "-q"});
    refs_["On Two"] = ref_of(window, "On Two");
    text({"select", "One", "--window", window, "-q"});
    const Json elements = json({"snapshot", "--window", window})["elements"];
    for (const Json& element : elements) refs_.emplace(element["name"], element["ref"]);
    deletes_ = each(json({"find", "Delete", "--window", window})["matches"], "ref");
  }

  std::string retake_phoenix() { return refs_["Phoenix"] = ref_of(window_, "Phoenix"); }

  Expected next() {
    switch (below(10)) {
      case 0: return press("Count", "changed");
      case 1:
        return below(2) == 0 ? press("Nothing", "unchanged")
                             : Expected{{"click", refs_.at("Locked")}, "disabled"};
      case 2: return set("Name:", "name", Words{"", "ab", "ba", "Spaß 你好"}.at(below(4)));
      case 3: return set("Quantity:", "quantity", std::to_string(below(3)));
      case 4: return set("Volume:", "volume", std::to_string(below(3) * 50));
      case 5: return turn_page();
      case 6: return press_on_page();
      case 7: return tick();
      case 8: return rebuild_or_press();
      default: return remove();
    }
  }

 private:
  std::size_t below(std::size_t count) { return random_() % count; }

  Expected press(const std::string& name, const std::string& outcome) {
    return {{"click", refs_.at(name)}, outcome, {"clicked " + name}};
  }

  /// `line` is logged only if `value` is new.
  Expected change(const std::string& key, const std::string& value, const Words& command,
                  const std::string& line) {
    if (std::exchange(values_[key], value) == value) return {command, "unchanged"};
    return {command, "changed", {line}};
  }

  Expected set(const std::string& name, const std::string& word, const std::string& value) {
    return change(word, value, {"fill", refs_.at(name), value}, word + " " + value);
  }

  Expected turn_page() {
    const std::size_t page = below(2);
    const std::string name = page == 0 ? "One" : "Two";
    return change("page", name, {"select", refs_.at(name)}, "page " + std::to_string(page));
  }

  Expected press_on_page() {
    const std::string page = below(2) == 0 ? "One" : "Two";
    if (page == values_["page"]) return press("On " + page, "unchanged");
    return {{"click", refs_.at("On " + page)}, "stale_ref"};
  }

  Expected tick() {
    const std::string on = below(2) == 0 ? "True" : "False";
    Words command{on == "True" ? "check" : "uncheck", refs_.at("Gift wrap")};
    if (GetParam() == "gtk4") command.emplace_back("--headed");
    return change("wrap", on, command, "wrap " + on);
  }

  Expected rebuild_or_press() {
    if (below(3) != 0)
      return {{"click", refs_.at("Phoenix")}, "unchanged", {"clicked " + values_["phoenix"]}, true};
    values_["phoenix"] = "new Phoenix";
    return press("Rebuild", "");
  }

  Expected remove() {
    const std::size_t person = below(deletes_.size());
    const std::string name = Words{"Alice", "Bob", "Carol"}.at(person);
    if (!std::exchange(values_[name], "deleted").empty())
      return {{"click", deletes_[person]}, "stale_ref"};
    return {{"click", deletes_[person]}, "changed", {"clicked Delete", "deleted " + name}};
  }

  std::mt19937 random_{static_cast<unsigned>(GetParam().back()) + 20'000U};
  std::map<std::string, std::string> refs_;
  std::map<std::string, std::string> values_{{"page", "One"},
                                             {"wrap", "False"},
                                             {"quantity", "0"},
                                             {"volume", "0"},
                                             {"phoenix", "Phoenix"}};
  Words deletes_;
  std::string window_;
};

TEST_P(RandomActions, HitTheirTargetsAndTellTheTruth) {
  take_refs();
  for (int step = 0; step < 250; ++step) {
    const Expected expected = next();
    write_file(scratch / "log", "");
    std::string result = outcome_of(try_json(expected.command + Words{"-q"}));
    if (expected.may_be_stale && result == "stale_ref") {
      result = outcome({"click", retake_phoenix()});
    }
    ASSERT_EQ(result,
              expected.outcome.empty() && result.ends_with("changed") ? result : expected.outcome)
        << "step " << step;
    Words logged = lines_of(content_of(scratch / "log"));
    // A toolkit may empty a field on the way to its new text, or report a text that did not change.
    if (expected.command[0] == "fill" && !logged.empty() &&
        logged.back() == "name " + expected.command[2])
      logged = expected.logged.empty() ? Words{} : Words{logged.back()};
    ASSERT_EQ(logged, expected.logged) << "step " << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Linux, RandomActions, testing::Values("gtk3", "gtk4", "qt5", "qt6"),
                         [](const auto& instance) { return instance.param; });

}  // namespace
}  // namespace deskhand::test
