// Reads each recorded program in the ways that commands read, and compares the results with the
// expected text. With DESKHAND_RECORD_WINDOW set, a test first records that window.

#include <cstdlib>

#include "base/format.hpp"
#include "base/text.hpp"
#include "golden/golden.hpp"
#include "golden/linux/replay.hpp"
#include "model/trait.hpp"

namespace deskhand::test {
namespace {

struct Subject {
  std::string name;
  bool with_menus = true;
};

std::ostream& operator<<(std::ostream& stream, const Subject& subject) {
  return stream << subject.name;
}

std::vector<Subject> recorded_subjects() {
  std::vector<Subject> subjects;
  for (const char* name : {"gtk3",
                           "gtk4",
                           "gtk4_drop_down",
                           "qt5",
                           "qt6",
                           "chromium",
                           "firefox",
                           "swing",
                           "office",
                           "list_gtk3",
                           "list_gtk4",
                           "list_qt6",
                           "galculator",
                           "mousepad",
                           "gnome_calculator",
                           "kcalc",
                           "calc",
                           "debian13_adwaita",
                           "debian13_adwaita_dialog",
                           "debian13_qt6"})
    subjects.push_back({name});
  // Writer's menus would take half a megabyte, and they have the same structure as Calc's menus.
  subjects.push_back({"writer", false});
  return subjects;
}

class Report {
 public:
  explicit Report(Replay& replay) : backend_(replay.backend()), window_(replay.window()) {}

  std::string write(const Subject& subject) {
    const Tree tree = read({.exact_bounds = true});
    add("view", view_text(read({})));
    add("view of everything, also what is scrolled away",
        view_text(read({.reach = Reach::ScrolledAway}), true));
    add("tree on screen, with exact bounds", tree_text(tree));
    if (subject.with_menus) {
      const Tree menus =
          read({.reach = Reach::ClosedMenus, .menus_only = true, .with_shortcuts = true});
      add("closed menus", lines_with("in-closed-menu", menus));
    }
    for (const Node& node : tree.nodes) {
      if (node.row_count > 0) add_rows(node);
      if (node.traits.has(Trait::Hypertext))
        add("text of " + quote(node.name), backend_.read_value(window_, node, deadline_) + '\n');
    }
    add_clickable_points(tree);
    return report_;
  }

 private:
  Tree read(const ReadRequest& request) { return backend_.read(window_, request, deadline_); }

  void add(const std::string& heading, const std::string& body) {
    report_ += formatted("== {}\n{}", heading, body);
  }

  static std::string lines_with(std::string_view part, const Tree& tree) {
    std::string kept;
    for (const std::string& line : lines_of(tree_text(tree))) {
      if (line.find(part) != std::string::npos) kept += line + '\n';
    }
    return kept;
  }

  /// Reads two rows from the middle of a list, which are far off screen in a long list.
  void add_rows(const Node& list) {
    const Span rows{list.row_count / 2, (list.row_count / 2) + 2};
    ReadRequest request{
        .reach = Reach::ScrolledAway, .target = list.native_id, .cells = CellRange{rows}};
    for (const bool texts_only : {false, true}) {
      request.texts_only = texts_only;
      const Tree tree = read(request);
      const NodeIndex top = tree.find(list.native_id.key);
      ASSERT_NE(top, no_node);
      const Words lines = lines_of(tree_text(tree));
      std::string body;
      for (NodeIndex index = top; index < tree.subtree_end(top); ++index)
        body += lines.at(index) + '\n';
      add(formatted("rows {} and {}{}", rows.begin, rows.begin + 1,
                    texts_only ? ", texts only" : ""),
          body);
    }
  }

  /// Takes the first control of each role, because a hit test costs many calls.
  void add_clickable_points(const Tree& tree) {
    Roles seen;
    std::string body;
    for (const Node& node : tree.nodes) {
      const bool is_first = !seen.has(node.role);
      if (!is_control(node) || node.states.has(State::Offscreen) || !is_first) continue;
      // The route of a sheet's row names the table, so only its cells have points of their own.
      if (node.traits.has(Trait::SelectionNotReported)) continue;
      seen.set(node.role);
      const std::optional<Point> point = backend_.clickable_point(window_, node, deadline_);
      body += formatted("[{}] {} {}\n", name_of(node.role), quote(node.name),
                        point ? formatted("at {},{}", point->x, point->y) : "has no point");
    }
    add("clickable points", body);
  }

  Accessibility& backend_;
  const Window& window_;
  Deadline deadline_{Duration{240'000}};
  std::string report_;
};

class RecordedProgram : public testing::TestWithParam<Subject> {};

TEST_P(RecordedProgram, ReadsAsExpected) {
  const std::string folder = SOURCE_FOLDER "/tests/golden/linux";
  const std::string path = formatted("{}/recordings/{}.atspi", folder, GetParam().name);
  if (const char* title = std::getenv("DESKHAND_RECORD_WINDOW")) {
    const std::unique_ptr<Replay> live = record_window(title);
    Report(*live).write(GetParam());
    write_file(path, format_recording(live->recording()));
  }
  Replay replay(parse_recording(content_of(path)));
  expect_golden(formatted("{}/expected/{}.txt", folder, GetParam().name),
                Report(replay).write(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Atspi, RecordedProgram, testing::ValuesIn(recorded_subjects()),
                         [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace deskhand::test
