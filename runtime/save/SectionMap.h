#pragma once

#include <set>

#include "runtime/save/JsonText.h"
#include "runtime/save/SectionIndex.h"

namespace ff::save {

/// Which of a book's sections each name in a save stands for. Authors shuffle their numbers, so a
/// section is known by what it says first, and by its name only where that tells nothing.
class SectionMap {
 public:
  /// The save and the index must outlive it.
  SectionMap(const Json& saved, const SectionIndex& index, bool isSameEdition);

  /// 0 if it is gone, or cannot be told from others.
  Word find(std::string_view name) const;
  /// Whether the name means anything but what it means in the book.
  bool redirects(std::string_view name) const { return find(name) != index_.find(name); }
  bool redirectsAny() const { return isRenumbered_ || !redirected_.empty(); }
  bool isRenumbered() const { return isRenumbered_; }
  /// All that the save names.
  std::vector<Word> sections() const;

 private:
  void matchFingerprints(const Json& fingerprints);
  void matchCues();

  const Json& saved_;
  const SectionIndex& index_;
  /// Those that were recognised, under whatever name.
  std::set<std::string_view> recognised_;
  std::map<std::string_view, Word> redirected_;
  bool isRenumbered_ = false;
};

}  // namespace ff::save
