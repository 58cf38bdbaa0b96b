#pragma once

#include <string>
#include <string_view>

namespace ff::test {

/// Writes a random book from a grammar's forms. In a form, `$name;` stands for one of that rule's
/// forms, whose lines are indented as the line that it starts in is.
class FormWriter {
 public:
  virtual ~FormWriter() = default;

 protected:
  void expand(std::string_view form, int depth) {
    const std::size_t lineStart = text_.rfind('\n') + 1;
    const std::string indent =
        text_.substr(lineStart, text_.find_first_not_of(' ', lineStart) - lineStart);
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '$') {
        const std::string_view name = form.substr(at + 1, form.find(';', at) - at - 1);
        expand(formOf(name, depth), depth + 1);
        at += name.size() + 1;
      } else {
        add(form[at], depth);
        if (form[at] == '\n') text_ += indent;
      }
    }
  }

  std::string text_;

 private:
  virtual std::string_view formOf(std::string_view name, int depth) = 0;
  /// Any other character of a form, which may be a mark of the grammar's own.
  virtual void add(char character, int depth) = 0;
};

}  // namespace ff::test
