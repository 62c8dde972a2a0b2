#include "engine/capture/capture.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "engine/capture/text_reading.hpp"
#include "engine/refs/refs.hpp"
#include "imaging/picture.hpp"
#include "os/codecs.hpp"
#include "platform/screen.hpp"
#include "view/prune.hpp"

namespace deskhand {
namespace {

/// Scales a rectangle from desktop pixels to the picture's pixels. Both are measured from the
/// picture's top left corner.
Rect in_picture(const Rect& rect, const ImageRecord& record) {
  const auto scaled = [](std::int64_t length, int own, int real) {
    return static_cast<int>(length * own / real);
  };
  return {scaled(rect.x, record.width, record.rect.width),
          scaled(rect.y, record.height, record.rect.height),
          std::max(1, scaled(rect.width, record.width, record.rect.width)),
          std::max(1, scaled(rect.height, record.height, record.rect.height))};
}

/// Returns the window's controls that are visible in the picture, each with its visible part. A
/// control counts as visible if the centre of that part is not covered.
std::vector<std::pair<Entry, Rect>> controls_in_picture(ResolvedTarget& window,
                                                        const ImageRecord& record) {
  std::vector<std::pair<Entry, Rect>> found;
  for (const Entry& entry : choose_entries(window.snapshot.named, {})) {
    window.node = entry.node;
    const Rect part = intersection(shown_part(window), record.rect);
    if (!is_control(window.control()) || part.empty()) continue;
    const auto top = std::ranges::find_if(record.stack, [&](const StackedWindow& stacked) {
      return stacked.rect.contains(part.centre());
    });
    const Window& own = window.snapshot.window;
    if (top == record.stack.end()) continue;
    if (top->window_handle == own.window_handle ||
        (top->is_popup && top->pid == own.process.pid && is_floating(window)))
      found.emplace_back(Entry{entry.node, 0}, part);
  }
  return found;
}

void annotate(Session& session, Capture& shot, Image& image, std::size_t& budget) {
  const ImageRecord& record = shot.record;
  std::vector<Mark> marks;
  shot.elements.emplace();
  for (const Window& window :
       shot.window
           ? std::vector{*shot.window}
           : session.windows({.patience = session.timing.bystander * 4, .with_shell = true})) {
    const bool is_pictured = std::ranges::find(record.stack, window.window_handle,
                                               &StackedWindow::window_handle) != record.stack.end();
    if (!shot.window && (!is_pictured || window.is_caller || window.unresponsive)) continue;
    ResolvedTarget resolved{.snapshot = session.read(window, {.exact_bounds = true})};
    std::vector<Entry> entries;
    std::vector<Rect> parts;
    for (const auto& [entry, part] : controls_in_picture(resolved, record)) {
      entries.push_back(entry);
      parts.push_back({part.x - record.rect.x, part.y - record.rect.y, part.width, part.height});
    }
    std::vector<Element> elements = issue_refs(session, resolved.snapshot, entries);
    shot.omitted += fit_to_budget(elements, budget).omitted;
    mark_printed(session, resolved.snapshot, elements);
    for (std::size_t index = 0; index < elements.size(); ++index) {
      // An open menu's items appear both in the popup's tree and in the main window's tree.
      if (std::ranges::find(*shot.elements, elements[index].ref, &Element::ref) !=
          shot.elements->end())
        continue;
      marks.push_back({in_picture(parts[index], record), elements[index].ref.text()});
      shot.elements->push_back(elements[index]);
    }
  }
  if (marks.empty() && shot.omitted == 0)
    session.notes.emplace_back("no control is in the picture; --ocr reads its text");
  draw_marks(image, marks);
}

void keep_text(Capture& shot, std::vector<Phrase> phrases, const OcrRequest& request,
               std::size_t& budget) {
  constexpr std::size_t room_for_point = 24;
  shot.text.emplace();
  for (Phrase& phrase : phrases) {
    const auto is_in_it = [&](const std::string& filter) {
      return contains_ignoring_case(phrase.text, filter);
    };
    if (!request.filters.empty() && std::ranges::none_of(request.filters, is_in_it)) continue;
    const std::size_t size = phrase.text.size() + room_for_point;
    if (shot.omitted > 0 || size > budget) {
      ++shot.omitted;
      continue;
    }
    budget -= size;
    phrase.rect = in_picture(phrase.rect, shot.record);
    for (Word& word : phrase.words) word.rect = in_picture(word.rect, shot.record);
    // In a longer phrase, such as a menu bar, the point must be on the word that the caller asked
    // for.
    const auto asked = std::ranges::find_if(phrase.words, [&](const Word& word) {
      return std::ranges::any_of(request.filters, [&](const std::string& filter) {
        return contains_ignoring_case(word.text, filter);
      });
    });
    phrase.point = (asked == phrase.words.end() ? phrase.words[phrase.words.size() / 2] : *asked)
                       .rect.centre();
    shot.text->push_back(std::move(phrase));
  }
}

}  // namespace

Capture capture(Session& session, const CaptureRequest& request) {
  Capture shot;
  if (!request.path.empty()) {
    shot.path = path_to_write(session.context, request.path);
    require_savable(shot.path, request.existing);
  }
  Camera camera(session, request.framing);
  Image image = camera.shoot();
  shot.record = camera.record();
  shot.window = camera.window();
  std::size_t budget = request.budget;
  if (request.ocr)
    keep_text(shot, read_text(session, image, request.ocr->language).phrases, *request.ocr, budget);
  image = shrunk(std::move(image), shot.record.width, shot.record.height);
  if (request.annotate) annotate(session, shot, image, budget);
  shot.file = encode_image(image, request.framing.encoding);
  if (shot.path.empty() && !session.context.is_client)
    shot.path = scratch_path(session.context, "pictures", ending_of(request.framing.encoding));
  if (!shot.path.empty()) save_file(shot.path, shot.file, request.existing);
  shot.number = store_image(session, shot.record);
  return shot;
}

std::string_view ending_of(const Encoding& encoding) {
  return encoding.format == Encoding::Format::Png ? ".png" : ".jpg";
}

}  // namespace deskhand
