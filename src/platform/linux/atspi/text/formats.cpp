#include "platform/linux/atspi/text/formats.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"

namespace deskhand::atspi {
namespace {

using Attributes = std::map<std::string, std::string>;

Attributes read_attributes(Reply& reply) {
  Attributes attributes;
  if (!reply.enter('a')) return attributes;
  for (; reply.enter('e'); reply.leave()) {
    std::string name = reply.text();
    attributes[std::move(name)] = reply.text();
  }
  reply.leave();
  return attributes;
}

/// Toolkits use ATK's name for an attribute, or IAccessible2's name.
std::string first_of(const Attributes& attributes, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const auto found = attributes.find(name); found != attributes.end()) return found->second;
  }
  return {};
}

std::vector<double> numbers_in(std::string_view written) {
  std::vector<double> numbers;
  for (std::size_t at = 0;
       (at = written.find_first_of("0123456789", at)) != std::string_view::npos;) {
    const std::size_t end = std::min(written.find_first_not_of("0123456789.", at), written.size());
    numbers.push_back(parse_number(written.substr(at, end - at)).value_or(0));
    at = end;
  }
  return numbers;
}

/// A colour is written as "255,0,0" or "rgb(255, 0, 0)".
std::string color_of(std::string_view written, const Quirks& quirks) {
  const std::vector<double> parts = numbers_in(written);
  if (parts.size() != 3 || quirks.truncates_colors) return {};
  std::string color = "#";
  for (const double part : parts)
    color += formatted("{:02x}", static_cast<int>(std::min(255.0, part)));
  return color;
}

bool is_on(const std::string& written) {
  return !written.empty() && written != "none" && written != "false";
}

TextFormat format_of(const Attributes& attributes, const Quirks& quirks) {
  const std::string weight = first_of(attributes, {"weight", "font-weight"});
  const std::string slant = first_of(attributes, {"style", "font-style"});
  const std::vector<double> size = numbers_in(first_of(attributes, {"size", "font-size"}));
  std::string font = first_of(attributes, {"family-name", "font-family"});
  std::erase(font, '"');
  return {
      .font = std::move(font),
      .size = size.empty() ? 0 : size.front(),
      .bold = weight == "bold" || parse_number(weight).value_or(0) >= 600,
      .italic = slant == "italic" || slant == "oblique",
      .underline = is_on(first_of(attributes, {"underline", "text-underline-style"})),
      .strikethrough = is_on(first_of(attributes, {"strikethrough", "text-line-through-style"})),
      .color = color_of(first_of(attributes, {"fg-color", "color"}), quirks),
      .background = color_of(first_of(attributes, {"bg-color", "background-color"}), quirks),
      .style = first_of(attributes, {"paragraph-style"})};
}

class RunReader {
 public:
  RunReader(CallBatch& batch, const TextMap& map) : batch_(batch), map_(map) {}

  std::vector<TextRun> read(TextSpan span) {
    const std::optional<TextPlace> first = map_.start_at(span.begin);
    const std::optional<TextPlace> last = map_.end_at(span.end);
    const bool is_in_one_source = first && last && first->source == last->source;
    for (std::size_t source = 0; source < map_.sources.size() && !span.empty(); ++source) {
      const TextSpan whole{0, map_.sources[source].content.size()};
      const auto overlaps = [&](TextSpan part) {
        return part.begin < span.end && span.begin < part.end;
      };
      if (std::ranges::none_of(map_.spans_of(source, whole), overlaps)) continue;
      start(source, is_in_one_source && source == first->source
                        ? TextSpan{first->index, last->index}
                        : whole);
    }
    for (const auto& [object, link_span] : map_.links) read_address(object, {link_span});
    batch_.wait();
    std::erase_if(runs_, [&](const TextRun& run) {
      return run.span.end <= span.begin || run.span.begin >= span.end;
    });
    std::ranges::sort(runs_, {}, [](const TextRun& run) { return run.span.begin; });
    return joined_with_links();
  }

 private:
  void start(std::size_t source, TextSpan part) {
    batch_.call(map_.sources[source].object, text, "GetDefaultAttributes",
                [this, source, part](Reply& reply) {
                  read_run(source, part, defaults_.emplace_back(read_attributes(reply)), 0);
                });
    if (batch_.quirks.has_text_blocks) return;
    batch_.call(map_.sources[source].object, hypertext, "GetNLinks", [this, source](Reply& reply) {
      for (std::int32_t index = reply.integer(); index-- > 0;) {
        batch_.call(
            map_.sources[source].object, hypertext, "GetLink",
            [this, source](Reply& link) { read_link(source, link.object()); }, "i", index);
      }
    });
  }

  /// Reads the run at the start of `rest`, and then the runs after it. `done` is where the last run
  /// ended.
  void read_run(std::size_t source, TextSpan rest, const Attributes& defaults, std::size_t done) {
    const TextSource& from = map_.sources[source];
    const auto on_run = [this, source, rest, &defaults, &from, done](Reply& reply) {
      Attributes attributes = read_attributes(reply);
      attributes.insert(defaults.begin(), defaults.end());
      const std::size_t begin = std::clamp(from.index_at(reply.integer()), done, rest.begin);
      std::size_t end = from.index_at(reply.integer());
      // Writer gives an empty run for the hidden text before a character.
      if (end <= rest.begin)
        end = first_of(attributes, {"invisible"}) == "true" ? rest.begin + 1 : from.content.size();
      if (!attributes.empty()) {
        const TextFormat format = format_of(attributes, batch_.quirks);
        for (const TextSpan span : map_.spans_of(source, {begin, end}))
          runs_.push_back({span, format});
      }
      if (end < rest.end) read_run(source, {end, rest.end}, defaults, end);
    };
    batch_.call(from.object, text, "GetAttributeRun", on_run, "ib", from.offset_at(rest.begin), 0);
  }

  void read_link(std::size_t source, const Object& link) {
    batch_.get(link, hyperlink, "StartIndex", [this, source, link](Reply& start) {
      const std::size_t begin = map_.sources[source].index_at(start.integer());
      batch_.get(link, hyperlink, "EndIndex", [this, source, link, begin](Reply& end) {
        read_address(
            link,
            map_.spans_of(source,
                          {begin, std::max(begin, map_.sources[source].index_at(end.integer()))}));
      });
    });
  }

  void read_address(const Object& link, std::vector<TextSpan> spans) {
    batch_.call(
        link, hyperlink, "GetURI",
        [this, spans = std::move(spans)](Reply& reply) {
          const std::string address = reply.text();
          for (const TextSpan span : spans) links_.emplace_back(span, address);
        },
        "i", 0);
  }

  std::vector<TextRun> joined_with_links() {
    std::ranges::sort(links_, {}, [](const auto& link) { return link.first.begin; });
    std::vector<TextRun> joined;
    auto link = links_.begin();
    for (TextRun& run : runs_) {
      while (link != links_.end() && link->first.end <= run.span.begin) ++link;
      if (link != links_.end() && link->first.begin <= run.span.begin)
        run.format.link = link->second;
      if (!joined.empty() && joined.back().span.end == run.span.begin &&
          joined.back().format == run.format) {
        joined.back().span.end = run.span.end;
      } else {
        joined.push_back(std::move(run));
      }
    }
    return joined;
  }

  CallBatch& batch_;
  const TextMap& map_;
  std::deque<Attributes> defaults_;
  std::vector<TextRun> runs_;
  std::vector<std::pair<TextSpan, std::string>> links_;
};

}  // namespace

std::vector<TextRun> read_runs(CallBatch& batch, const TextMap& map, TextSpan span) {
  return RunReader(batch, map).read(span);
}

}  // namespace deskhand::atspi
