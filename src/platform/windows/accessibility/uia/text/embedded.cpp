#include "platform/windows/accessibility/uia/text/embedded.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "platform/windows/accessibility/uia/fetch/conditions.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"

namespace deskhand::win {
namespace {

/// Finds the spans of elements that come in reading order, and so fetches each part of the text
/// only once or twice.
class ChildSpans {
 public:
  explicit ChildSpans(const TextDocument& document)
      : document_(document), last_(document.whole()) {}

  std::optional<TextSpan> span_of(IUIAutomationElement* child) {
    TextRange range = document_.range_of_child(child);
    if (!range) return std::nullopt;
    last_unit_ = document_.unit_after(*last_, last_unit_, *range, range_start);
    last_ = std::move(range);
    return document_.text().span_of(
        {last_unit_,
         std::max(last_unit_, document_.unit_after(*last_, last_unit_, *last_, range_end))});
  }

 private:
  const TextDocument& document_;
  TextRange last_;
  std::size_t last_unit_ = 0;
};

/// Splits the runs at the ends of the links. Text that has no run gets a run for its link.
std::vector<TextRun> with_links(const std::vector<TextRun>& runs,
                                const std::vector<TextRun>& links) {
  std::vector<std::size_t> edges;
  for (const std::vector<TextRun>* list : {&runs, &links}) {
    for (const TextRun& run : *list) edges.insert(edges.end(), {run.span.begin, run.span.end});
  }
  std::ranges::sort(edges);
  const auto format_at = [](const std::vector<TextRun>& list, std::size_t at) {
    const auto run =
        std::ranges::upper_bound(list, at, {}, [](const TextRun& each) { return each.span.end; });
    return run != list.end() && run->span.begin <= at ? run->format : TextFormat{};
  };
  std::vector<TextRun> result;
  for (std::size_t index = 1; index < edges.size(); ++index) {
    TextRun run{{edges[index - 1], edges[index]}, format_at(runs, edges[index - 1])};
    run.format.link = format_at(links, run.span.begin).link;
    if (run.format != TextFormat{}) append_run(result, std::move(run));
  }
  return result;
}

}  // namespace

void add_links_and_tables(RichText& rich, const TextDocument& document,
                          IUIAutomationElement* element, const Automation& automation) {
  const Conditions is{*automation.core};
  const UiaCondition wanted = is.any_of({is.has_role({Role::Hyperlink}),
                                         is.equal(UIA_IsGridPatternAvailablePropertyId, true),
                                         is.equal(UIA_IsGridItemPatternAvailablePropertyId, true)});
  if (!wanted) return;
  document.allow_next_call();
  Com<IUIAutomationElementArray> found;
  check(element->FindAllBuildCache(TreeScope_Descendants, wanted.get(),
                                   automation.element_alone.get(), out(found)),
        "find a document's links and tables");
  const std::u32string text = decode_utf8(rich.text);
  ChildSpans spans(document);
  std::vector<TextRun> links;
  std::int32_t table = 0;
  std::size_t end_of_cell = 0;
  for (const UiaElement& child : elements_of(found.get())) {
    const CachedProperties properties(child.get());
    const bool is_link = properties.role() == Role::Hyperlink;
    // A browser gives a link's address as its value. WPF gives no address.
    const std::string address = is_link ? properties.text(UIA_ValueValuePropertyId) : "";
    std::optional<TextSpan> span =
        is_link && address.empty() ? std::nullopt : spans.span_of(child.get());
    if (!span) continue;
    if (is_link) {
      if (links.empty() || links.back().span.end <= span->begin)
        links.push_back({*span, {.link = address}});
      continue;
    }
    // A table inside a cell stays a part of that cell's text.
    if (span->begin < end_of_cell) continue;
    if (const std::optional<CellPosition> cell = grid_item_of(properties)) {
      // Word ends each cell with a bell character.
      while (!span->empty() &&
             std::u32string_view(U"\t\n\a").find(text[span->end - 1]) != std::u32string_view::npos)
        --span->end;
      rich.blocks.push_back({TextBlock::Kind::Cell, *span, 1, table, cell->row, cell->column});
      end_of_cell = span->end;
    } else {
      ++table;
    }
  }
  if (!links.empty()) rich.runs = with_links(rich.runs, links);
  // A cell comes before a heading or a list item that starts with it.
  std::ranges::stable_sort(rich.blocks, {}, [](const TextBlock& block) {
    return std::pair(block.span.begin, block.kind != TextBlock::Kind::Cell);
  });
}

void add_anchors(RichText& rich, const TextDocument& document, IUIAutomationElement* element,
                 const Automation& automation) {
  const Conditions is{*automation.core};
  const UiaCondition wanted = is.any_of(
      {is.has_role({Role::Image, Role::Button, Role::CheckBox, Role::RadioButton, Role::ComboBox,
                    Role::Slider}),
       // WPF drops a link whose text is typed over.
       is.all_of({is.from_framework("WPF"), is.has_role({Role::Hyperlink, Role::Edit})})});
  if (!wanted) return;
  document.allow_next_call();
  Com<IUIAutomationElementArray> found;
  check(element->FindAllBuildCache(TreeScope_Descendants, wanted.get(),
                                   automation.element_alone.get(), out(found)),
        "find the objects in a text");
  ChildSpans spans(document);
  for (const UiaElement& child : elements_of(found.get())) {
    // A scroll bar's buttons have no place in the text.
    if (const std::optional<TextSpan> span = spans.span_of(child.get()))
      rich.anchors.push_back(*span);
  }
}

}  // namespace deskhand::win
