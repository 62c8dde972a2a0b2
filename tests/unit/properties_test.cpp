// Properties of refs under random changes, of diffs, of quoting, and of the parsers.
#include <map>
#include <set>

#include "base/text.hpp"
#include "model/key.hpp"
#include "model/target.hpp"
#include "unit/property.hpp"
#include "unit/rig.hpp"
#include "view/diff.hpp"
#include "view/render.hpp"

namespace deskhand::test {
namespace {

/// A window of groups and list rows that is changed at random. Each button has a meaning, which
/// is its own name with its group's name or its row's content: what a person would take a press of
/// it to do.
class ChangingWindow : public Rig {
 public:
  ChangingWindow() {
    for (const char* name : {"Left", "Right"})
      boxes_.push_back(&world.add(main.root, Role::Group, name));
    Control& list = world.add(main.root, Role::List, "");
    for (const char* name : {"Ann", "Bob"})
      boxes_.push_back(&world.add(list, Role::ListItem, name));
    for (int count = 0; count < 6; ++count) add_button();
  }

  void step() {
    Control& box = *boxes_[below(boxes_.size())];
    Control* button =
        box.children.empty()
            ? nullptr
            : &*std::next(box.children.begin(),
                          std::ssize(box.children) - 1 -
                              static_cast<std::ptrdiff_t>(below(box.children.size())));
    const std::size_t change = below(10);
    RC_LOG() << "change " << change << " in " << box.node.name << "\n";
    switch (change) {
      case 0: add_button(); break;
      case 1:
        if (button != nullptr) World::remove(box, *button);
        break;
      case 2:
        if (button != nullptr) world.rebuild(*button);
        break;
      case 3: box.children.reverse(); break;
      case 4: world.restart(main); break;
      case 5: boxes_[2 + below(2)]->node.name = Words{"Ann", "Bob", "Cy"}[below(3)]; break;
      case 6:
      case 7: look(); break;
      default: press();
    }
  }

  void look() {
    const Json elements = json({"snapshot", "--window", "Main"}).at("elements");
    auto element = elements.begin();
    std::set<std::string> refs;
    for (const Control* box : boxes_) {
      for (const Control& button : box->children) {
        element = std::find_if(element, elements.end(),
                               [](const Json& each) { return each["role"] == "Button"; });
        const std::string ref = (*element++)["ref"];
        RC_ASSERT(refs.insert(ref).second);
        const Seen now{meaning(*box, button), native(button), record(*box, button),
                       is_unique(meaning(*box, button))};
        // A ref is never shown with another meaning than it had before.
        RC_ASSERT(seen_.emplace(ref, now).first->second.meaning == now.meaning);
        seen_[ref] = now;
      }
    }
  }

 private:
  struct Seen {
    std::string meaning;
    std::string native;
    std::string record;
    bool unique = false;
  };

  static std::string meaning(const Control& box, const Control& button) {
    std::string text = box.node.name;
    if (box.node.role == Role::ListItem) {
      for (const Control& part : box.children) text += " " + part.node.name;
    }
    return text + "/" + button.node.name;
  }
  /// Buttons that repeat among the groups are rows of plain boxes, and the buttons around them say
  /// which record each row shows. Returns an empty text for any other button.
  std::string record(const Control& box, const Control& button) const {
    if (box.node.role != Role::Group) return {};
    std::string buttons;
    int twins = 0;
    for (const Control* group : {boxes_[0], boxes_[1]}) {
      for (const Control& other : group->children) {
        twins += other.node.name == button.node.name ? 1 : 0;
        buttons += &other == &button ? "* " : other.node.name + " ";
      }
      buttons += "| ";
    }
    return twins > 1 ? buttons : "";
  }
  std::string native(const Control& button) const {
    return std::to_string(main.window.process.start) + button.node.native_id.key;
  }

  bool is_unique(const std::string& wanted) const {
    int count = 0;
    for (const Control* box : boxes_) {
      for (const Control& button : box->children) count += meaning(*box, button) == wanted ? 1 : 0;
    }
    return count == 1;
  }

  void add_button() {
    world.add(*boxes_[below(boxes_.size())], Role::Button, Words{"OK", "Delete", "Save"}[below(3)]);
  }

  void press() {
    if (seen_.empty()) return;
    auto& [ref, seen] = *std::next(seen_.begin(), static_cast<std::ptrdiff_t>(below(seen_.size())));
    world.acted_on.clear();
    const Json reply = json({"click", ref, "-q"});
    RC_LOG() << ref << " for " << seen.meaning << ": " << reply.dump() << "\n";
    RC_ASSERT(world.acted_on.size() == (reply.contains("code") ? 0U : 1U));
    RC_ASSERT(reply.value("code", "stale_ref") == "stale_ref");
    for (const Control* box : boxes_) {
      for (const Control& button : box->children) {
        const bool is_the_same =
            native(button) == seen.native && meaning(*box, button) == seen.meaning;
        const bool was_pressed = !world.acted_on.empty() && world.acted_on.front() == &button;
        // While the control lives in the same record, its ref works.
        RC_ASSERT(was_pressed || !is_the_same || record(*box, button) != seen.record);
        if (!was_pressed || is_the_same) continue;
        // A ref may reach another control only if that control has the same meaning, the meaning
        // was and is unique, and the reply reports the rebinding.
        RC_ASSERT(meaning(*box, button) == seen.meaning);
        RC_ASSERT(seen.unique && is_unique(seen.meaning));
        RC_ASSERT(reply["rebound"] == true);
        seen.native = native(button);
        return;
      }
    }
  }

  FakeClock clock_;
  std::vector<Control*> boxes_;
  std::map<std::string, Seen> seen_;
};

TEST(Properties, ARefNeverReachesAnotherControl) {
  holds(150, [] {
    ChangingWindow window;
    window.look();
    for (std::size_t steps = below(40); steps > 0; --steps) window.step();
  });
}

std::vector<Element> random_view() {
  std::vector<Element> view;
  for (std::uint64_t number = 1; number <= 8; ++number) {
    if (below(3) == 0) continue;
    Element& element =
        view.emplace_back(Element{.ref = {number}, .name = below(4) == 0 ? "a" : "b"});
    if (below(4) == 0) element.value = element.node.value = "v";
    element.node.states.set(State::Checked, below(4) == 0);
    element.content = Hasher().add(element_line(element)).digest();
  }
  return view;
}

TEST(Properties, ADiffTurnsTheOldViewIntoTheNewAndSaysNoMore) {
  holds(500, [] {
    const auto lines = [](const std::vector<Element>& view) {
      std::map<std::uint64_t, std::string> by_ref;
      for (Element element : view) {
        element.change.reset();
        by_ref[element.ref.number] = element_line(element);
      }
      return by_ref;
    };
    const std::vector<Element> before = random_view();
    const std::vector<Element> after = random_view();
    const Changes changes = diff(before, after);
    auto view = lines(before);
    for (const auto& [ref, line] : lines(changes.removed)) RC_ASSERT(view.erase(ref) == 1U);
    for (const auto& [ref, line] : lines(changes.changed))
      RC_ASSERT(std::exchange(view.at(ref), line) != line);
    for (const auto& entry : lines(changes.added)) RC_ASSERT(view.insert(entry).second);
    RC_ASSERT(view == lines(after));
  });
}

TEST(Properties, AnyBytesAreQuotedAsOneLineOfValidText) {
  holds(2000, [](const std::string& bytes) {
    const std::string quoted = quote(bytes);
    RC_ASSERT(is_valid_utf8(quoted));
    for (const char32_t character : decode_utf8(quoted)) {
      RC_ASSERT(static_cast<bool>(character >= 0x20 && (character < 0x7F || character > 0x9F)));
    }
    RC_ASSERT(is_valid_utf8(elide_middle(repair_utf8(bytes), 5)));
    RC_ASSERT(utf16_to_utf8(utf8_to_utf16(bytes)) == repair_utf8(bytes));
  });
}

TEST(Properties, ATargetIsRefusedOrReadsBackFromItsSpelling) {
  holds(5000, [] {
    const std::string text =
        text_from({"e", "w", "@", "1", "0", "99999999999999999999", ",", ":", "#", " ", "id",
                   "name", "cell", "button", "Row", "img", "virtual", "é", "-"});
    std::optional<Target> target;
    try {
      target = parse_target(text);
    } catch (const Error& error) {
      RC_ASSERT(
          static_cast<bool>(error.code == Code::BadArgument || error.code == Code::MissingRef));
    }
    if (target) RC_ASSERT(static_cast<bool>(parse_target(to_string(*target)) == *target));
    RC_ASSERT(std::get<Selector>(parse_target("name:x" + text)).text == "x" + text);
  });
}

TEST(Properties, KeysAreRefusedOrReadBackFromTheirSpelling) {
  holds(5000, [] {
    const Words text{text_from({"Ctrl", "Shift", "{Alt}", "+", "{", "}", "(", ")", " ", "a", "Z",
                                "F1", "3", "Enter", "{Tab 2}", "你", "\n", "\x01", "\xFF"})};
    std::vector<Chord> chords;
    try {
      chords = parse_keys(text);
      RC_ASSERT(!chords.empty());
    } catch (const Error& error) {
      RC_ASSERT(static_cast<bool>(error.code == Code::BadArgument));
    }
    for (const Chord& chord : chords)
      RC_ASSERT(static_cast<bool>(parse_keys(Words{to_string(chord)}) == std::vector{chord}));
  });
}

TEST(Properties, NoCommandLineIsAnInternalError) {
  Rig rig;
  rig.button("OK");
  const Words commands{"click", "fill",  "find", "snapshot", "read", "get",
                       "key",   "batch", "tree", "select",   "help"};
  const Words pieces{"e1",      "OK",       "--window", "Main",     "w1", "--nth", "--in",
                     "--depth", "--budget", "--range",  "-1",       "1",  "1e99",  "",
                     "--",      "-q",       "--diff",   "--diff=x", "[",  "[{}]",  "\xFF",
                     "--type",  "=",        "--=",      "-"};
  holds(2000, [&] {
    Words words{commands[below(commands.size())], "--deadline", "0.02"};
    for (std::size_t count = below(6); count > 0; --count)
      words.push_back(pieces[below(pieces.size())]);
    const Result result = rig.run(words);
    RC_ASSERT(result.json().value("code", "") != "internal");
    RC_ASSERT(is_valid_utf8(result.text()));
  });
}

}  // namespace
}  // namespace deskhand::test
