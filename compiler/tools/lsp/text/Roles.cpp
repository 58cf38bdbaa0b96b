#include "compiler/tools/lsp/text/Roles.h"

#include "compiler/frontend/syntax/Keywords.h"
#include "runtime/support/Numbers.h"

namespace ff::lsp {
namespace {

/// Goes through a line from left to right. A word is never the first token of its line.
class RoleReader {
 public:
  RoleReader(LineKind kind, std::span<Token> tokens) : kind_(kind), tokens_(tokens) {}

  void read() {
    for (; index_ < tokens_.size(); ++index_) {
      Token& token = tokens_[index_];
      if (token.role == Role::Comment) continue;
      if (token.role == Role::Name) {
        readWord(token);
      } else {
        readOther(token);
      }
      earlier_ = previous_;
      previous_ = token;
    }
  }

 private:
  void readWord(Token& word) {
    word.role = roleOf(word);
    if (word.role == Role::Option) option_ = word;
    if (word.role == Role::Keyword && isAtStart()) statement_ = word;
  }

  void readOther(Token& token) {
    if (token.role == Role::Text && statement_.is("use")) token.role = Role::Path;
    if (option_.is("allow") && token.is("-")) token.role = Role::Lint;
    if (token.depth > 0) return;
    isInJump_ |= token.role == Role::Marker && token.is("->");
    hasValue_ |= token.is("=");
    const bool takesOptions = kind_ == LineKind::Choice || kind_ == LineKind::Heading ||
                              (statement_.isAnyOf({"stat", "action"}) && !hasValue_);
    if (takesOptions && token.isAnyOf({"[", "]"})) {
      token.role = Role::Marker;
      option_ = {};
    }
  }

  Role roleOf(const Token& word) const {
    if (previous_.role == Role::Marker && previous_.is("[")) return Role::Option;
    if (option_.is("key")) return Role::Key;
    if (option_.is("allow")) return Role::Lint;
    if (isSection(word)) return Role::Section;
    if (isDigits(word.at.text)) return Role::Number;
    if (isDice(word)) return Role::Dice;
    if (previous_.is(".")) return Role::Field;
    if (isKeyword(word)) return Role::Keyword;
    if (statement_.is("use") && index_ == 2) return Role::Module;
    if (isType(word)) return Role::Type;
    if (isNewName(word)) return Role::NewName;
    return next().is(":") ? Role::Argument : Role::Name;
  }

  bool isSection(const Token& word) const {
    if (kind_ == LineKind::Heading) return index_ == 1;
    if (isInJump_ && word.depth == 0)
      return previous_.role == Role::Keyword || previous_.isAnyOf({"->", ","});
    return statement_.is("start") && index_ == 2;
  }

  /// Dice letters alone are a name, unless they go on from a bracket, as in `(a)d(b)`.
  bool isDice(const Token& word) const {
    const std::string_view text = word.at.text;
    if (isDigit(text.front())) return true;
    if (text.find_first_not_of("dxpqkhl0123456789") != std::string_view::npos) return false;
    return (text.starts_with('d') && text.size() > 1 && isDigit(text[1])) ||
           (previous_.is(")") && previous_.at.range().end == word.at.offset);
  }

  bool isKeyword(const Token& word) const {
    if (isReserved(word.at.text) || (isInJump_ && word.depth == 0)) return true;
    if (isAtStart()) {
      return findLineKeyword(word.at.text) != nullptr &&
             !next().isAnyOf({"=", "+=", "-=", ".", ":"});
    }
    if (word.is("ref")) return next().role == Role::Name && isNewName(word);
    return word.is("in") && previous_.role == Role::NewName;
  }

  bool isType(const Token& word) const {
    if (kind_ != LineKind::Code || statement_.is("enum")) return false;
    if (previous_.is(":")) return word.depth == (statement_.is("def") ? 1U : 0U);
    return previous_.is("->") || (previous_.is("(") && earlier_.role == Role::Type);
  }

  bool isNewName(const Token& word) const {
    if (isAtStart()) return next().is(":");
    if (previous_.role == Role::Keyword || previous_.role == Role::Option)
      return hasTrait(previous_.at.text, Keyword::DeclaresName);
    if (statement_.is("def")) return word.depth == 1 && previous_.isAnyOf({"(", ","});
    return word.depth == 0 && statement_.isAnyOf({"item", "enum"});
  }

  bool isAtStart() const {
    return kind_ == LineKind::Code && (index_ == 1 || (index_ == 2 && statement_.is("override")));
  }

  Token next() const { return index_ + 1 < tokens_.size() ? tokens_[index_ + 1] : Token{}; }

  LineKind kind_;
  std::span<Token> tokens_;
  std::size_t index_ = 0;
  Token previous_;
  /// The one before that.
  Token earlier_;
  /// The keywords of the line, and of the option that is open.
  Token statement_;
  Token option_;
  bool isInJump_ = false;
  bool hasValue_ = false;
};

}  // namespace

void assignRoles(LineKind kind, std::span<Token> tokens) { RoleReader(kind, tokens).read(); }

}  // namespace ff::lsp
