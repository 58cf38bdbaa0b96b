#pragma once

#include <iosfwd>

#include "runtime/events/View.h"

namespace ff {

/// One event a line out, and one answer a line in, as docs/commands.md describes them.
class JsonView : public View {
 public:
  JsonView(std::istream& answers, std::ostream& events, std::ostream& advice)
      : answers_(answers), events_(events), advice_(advice) {}

  void showShelf(const Shelf& shelf) override;
  void showCover(const Book& /*book*/) override {}
  void show(const Machine& game) override;
  void askAgain(const Machine& game) override { show(game); }
  std::optional<std::string> readReply() override;
  void showReply(std::string_view /*reply*/) override {}
  void startAfresh() override {}
  /// Every menu has the sheet already.
  void showSheet(const Machine& /*game*/) override {}
  void showQuit(const Machine& game) override;
  void advise(std::string_view advice) override;

 private:
  std::istream& answers_;
  std::ostream& events_;
  std::ostream& advice_;
};

}  // namespace ff
