#include "support/support.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "base/deadline.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "os/codecs.hpp"

namespace deskhand::test {
namespace {

std::filesystem::path path_of(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace

Scratch::Scratch()
    : folder_(text_of(std::filesystem::temp_directory_path() /
                      formatted("test-deskhand-{:x}{:x}", wall_time(), std::random_device()()))) {
  std::filesystem::create_directories(path_of(folder_));
}

Scratch::~Scratch() {
  std::error_code ignored;
  // MinGW's remove_all never returns while a program that is still running has one of the files
  // open.
  std::vector<std::filesystem::path> paths{path_of(folder_)};
  for (std::filesystem::recursive_directory_iterator entry(
           paths.front(), std::filesystem::directory_options::skip_permission_denied, ignored),
       end;
       entry != end; entry.increment(ignored))
    paths.push_back(entry->path());
  for (; !paths.empty(); paths.pop_back()) std::filesystem::remove(paths.back(), ignored);
}

std::string Scratch::operator/(const std::string& name) const {
  return text_of((path_of(folder_) / path_of(name)).make_preferred());
}

std::string content_of(const std::string& path) {
  std::ostringstream content;
  content << std::ifstream(path_of(path), std::ios::binary).rdbuf();
  return content.str();
}

void write_file(const std::string& path, const std::string& content) {
  std::ofstream(path_of(path), std::ios::binary) << content;
}

Words lines_of(const std::string& text) {
  Words lines;
  for (const std::string_view line : split(text, '\n')) lines.emplace_back(line);
  lines.pop_back();
  return lines;
}

bool eventually(const std::function<bool()>& condition) {
  const Deadline deadline(Duration{60'000});
  while (!condition()) {
    if (deadline.passed()) return false;
    deadline.sleep(Duration{10});
  }
  return true;
}

Words each(const Json& objects, const std::string& key) {
  Words values;
  for (const Json& object : objects) values.push_back(object.value(key, ""));
  return values;
}

std::string ref_named(const Json& elements, const std::string& name) {
  for (const Json& element : elements) {
    if (element.at("name") == name) return element.at("ref");
  }
  throw std::runtime_error(formatted("no {} among {}", quote(name), elements.dump()));
}

std::string outcome_of(const Json& reply) {
  return reply.value("effect", reply.value("code", reply.dump()));
}

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Pixel colour_in(const std::string& path, int x, int y) {
  const Image image = decode_image(content_of(path)).value();
  return image.pixels.at((static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width)) +
                         static_cast<std::size_t>(x)) &
         colour_bits;
}

}  // namespace deskhand::test
