#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

namespace ff::analysis {

/// The memory of the nodes that this thread has made for any `PersistentArray`, less that of those
/// which it has freed.
inline thread_local std::ptrdiff_t persistentArrayBytes = 0;

/// A sparse array of dataflow facts, as a radix tree whose copies share their nodes. A copy takes
/// constant time, and a merge takes time for only the parts that differ. So a fact for every
/// variable at every step costs about as much as the steps do.
///
/// An element is `Blank` until it is set. `IsBlankLeast` says that joining it in changes nothing.
template <typename Value, Value Blank, bool IsBlankLeast>
class PersistentArray {
 public:
  bool isEmpty() const { return root_ == nullptr; }
  bool isCopyOf(const PersistentArray& other) const {
    return root_ == other.root_ && height_ == other.height_;
  }

  Value operator[](std::uint32_t index) const {
    const Node* node = holds(index) ? root_.get() : nullptr;
    for (int level = height_; level > 0 && node != nullptr; --level)
      node = partsOf<Link>(node)[digitOf(index, level)].get();
    return partsOf<Value>(node)[digitOf(index, 0)];
  }

  void set(std::uint32_t index, const Value& value) {
    if ((*this)[index] == value) return;
    while (!holds(index)) addLevel();
    set(root_, height_, index, value);
  }

  /// Visits the index and value of each element that is not blank, in order.
  void forEach(auto visit) const { forEach(root_.get(), height_, 0, visit); }

  /// Visits the index of each element that differs from the other's.
  void forEachDifference(PersistentArray other, auto visit) const {
    PersistentArray mine = *this;
    while (mine.height_ < other.height_) mine.addLevel();
    while (other.height_ < mine.height_) other.addLevel();
    forEachDifference(mine.root_.get(), other.root_.get(), mine.height_, 0, visit);
  }

  /// Sets each element to `combine` of itself and the other's, and returns whether any changed.
  /// `combine` is the join, or if `widens` any upper bound.
  bool merge(const PersistentArray& other, auto combine, bool widens = false) {
    while (height_ < other.height_) addLevel();
    PersistentArray theirs = other;
    while (theirs.height_ < height_) theirs.addLevel();
    Link result = merged(root_, theirs.root_, height_, combine, widens);
    root_.swap(result);
    return root_ != result;
  }

 private:
  static constexpr int kBits = 3;
  static constexpr std::uint32_t kFanOut = 1 << kBits;

  static std::uint64_t newVersion() {
    thread_local std::uint64_t latest = 0;
    return ++latest;
  }

  struct Node {
    /// Stands for the node's contents, and changes with them.
    std::uint64_t version = newVersion();
    /// What the last merge found: a version that is at least this one, and one that is more. The
    /// steps of a loop merge nearly the same trees one after another, and these spare that work.
    std::uint64_t within = 0;
    std::uint64_t strictlyWithin = 0;
  };
  /// Null if all below it is blank.
  using Link = std::shared_ptr<Node>;

  /// The parts are values at level 0, and links above it.
  template <typename Part>
  using Parts = std::array<Part, kFanOut>;
  template <typename Part>
  struct NodeOf : Node {
    /// With the reference counts, and the allocator's own word.
    static constexpr std::ptrdiff_t kBytes = sizeof(Node) + sizeof(Parts<Part>) + 24;

    explicit NodeOf(Parts<Part> all) : parts(std::move(all)) { persistentArrayBytes += kBytes; }
    NodeOf(const NodeOf&) = delete;
    NodeOf& operator=(const NodeOf&) = delete;
    ~NodeOf() { persistentArrayBytes -= kBytes; }

    Parts<Part> parts;
  };

  template <typename Part>
  static const Parts<Part>& partsOf(const Node* node) {
    static const Parts<Part> kBlanks = [] {
      Parts<Part> parts{};
      if constexpr (std::is_same_v<Part, Value>) parts.fill(Blank);
      return parts;
    }();
    return node != nullptr ? static_cast<const NodeOf<Part>*>(node)->parts : kBlanks;
  }

  static std::uint32_t digitOf(std::uint32_t index, int level) {
    return (index >> (kBits * level)) % kFanOut;
  }

  bool holds(std::uint64_t index) const { return index >> (kBits * (height_ + 1)) == 0; }

  void addLevel() {
    if (root_) root_ = std::make_shared<NodeOf<Link>>(Parts<Link>{root_});
    ++height_;
  }

  template <typename Part>
  static void change(Link& node, auto edit) {
    if (node.use_count() == 1) {
      *node = {};
    } else {
      node = std::make_shared<NodeOf<Part>>(partsOf<Part>(node.get()));
    }
    edit(static_cast<NodeOf<Part>&>(*node).parts);
    if (partsOf<Part>(node.get()) == partsOf<Part>(nullptr)) node.reset();
  }

  static void set(Link& node, int level, std::uint32_t index, const Value& value) {
    const std::uint32_t digit = digitOf(index, level);
    if (level == 0) return change<Value>(node, [&](auto& values) { values[digit] = value; });
    change<Link>(node, [&](auto& links) { set(links[digit], level - 1, index, value); });
  }

  static void forEach(const Node* node, int level, std::uint32_t prefix, auto& visit) {
    for (std::uint32_t digit = 0; node != nullptr && digit < kFanOut; ++digit) {
      const std::uint32_t index = (prefix * kFanOut) + digit;
      if (level > 0) {
        forEach(partsOf<Link>(node)[digit].get(), level - 1, index, visit);
      } else if (const Value& value = partsOf<Value>(node)[digit]; value != Blank) {
        visit(index, value);
      }
    }
  }

  static void forEachDifference(const Node* a, const Node* b, int level, std::uint32_t prefix,
                                auto& visit) {
    for (std::uint32_t digit = 0; a != b && digit < kFanOut; ++digit) {
      const std::uint32_t index = (prefix * kFanOut) + digit;
      if (level > 0) {
        forEachDifference(partsOf<Link>(a)[digit].get(), partsOf<Link>(b)[digit].get(), level - 1,
                          index, visit);
      } else if (partsOf<Value>(a)[digit] != partsOf<Value>(b)[digit]) {
        visit(index);
      }
    }
  }

  template <typename Part>
  static Link zipped(const Link& a, const Link& b, auto combine) {
    Parts<Part> parts{};
    std::ranges::transform(partsOf<Part>(a.get()), partsOf<Part>(b.get()), parts.begin(), combine);
    if (parts == partsOf<Part>(a.get())) return a;
    if (parts == partsOf<Part>(b.get())) return b;
    return std::make_shared<NodeOf<Part>>(std::move(parts));
  }

  /// It is `a` itself unless an element changes.
  static Link merged(const Link& a, const Link& b, int level, auto& combine, bool widens) {
    if (a == b || (IsBlankLeast && !b) || (a && b && b->within == a->version)) return a;
    if (a ? b && !widens && a->strictlyWithin == b->version : IsBlankLeast) return b;
    const auto ofValues = [&](const Value& mine, const Value& theirs) {
      return mine == theirs ? mine : combine(mine, theirs);
    };
    const auto ofLinks = [&](const Link& mine, const Link& theirs) {
      return merged(mine, theirs, level - 1, combine, widens);
    };
    Link result = level == 0 ? zipped<Value>(a, b, ofValues) : zipped<Link>(a, b, ofLinks);
    if (a && result && result != a) a->within = a->strictlyWithin = result->version;
    if (b && result && result != b) b->within = result->version;
    return result;
  }

  Link root_;
  /// The level of the root.
  int height_ = 0;
};

}  // namespace ff::analysis
