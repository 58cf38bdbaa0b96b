#include "compiler/frontend/format/RenameSections.h"

#include <unordered_map>

#include "compiler/frontend/format/Spelling.h"
#include "compiler/frontend/import/LegalNames.h"

namespace ff {
namespace {

/// Every place in a file that may name a section.
class Mentions {
 public:
  explicit Mentions(ast::File& file) {
    // Sections come first, so that they have the first pick of the new names.
    for (ast::Section& section : file.sections) add(section.name);
    for (ast::Section& section : file.sections) add(section.body);
    for (ast::Declaration& declaration : file.declarations) {
      std::visit([&](auto& node) { this->add(node); }, declaration.node);
    }
  }

  const std::vector<std::string*>& ofSections() const { return sections_; }
  /// Of variables, and of sections that are put in variables.
  const std::vector<std::string*>& ofValues() const { return values_; }

 private:
  void add(ast::Name& section) { sections_.push_back(&section.text); }
  void add(ast::Start& start) { add(start.section); }
  void add(ast::Global& global) { values_.push_back(&global.binding.name.text); }
  void add(ast::Menu& menu) { add(menu.choices); }
  void add(ast::If& chain) { add(chain.branches); }
  void add(ast::Match& match) { add(match.arms); }

  void add(ast::Statement& statement) {
    std::visit([&](auto& node) { this->add(node); }, statement.node);
  }

  void add(ast::Jump& jump) {
    if (auto* name = std::get_if<ast::Name>(&jump.target)) add(*name);
    if (auto* name = jump.otherwise ? std::get_if<ast::Name>(&*jump.otherwise) : nullptr)
      add(*name);
  }

  void add(ast::Assign& assign) {
    if (auto* value = std::get_if<ast::NameRef>(&assign.value->node))
      values_.push_back(&value->name);
  }

  template <typename Node>
  void add(std::vector<Node>& nodes) {
    for (Node& node : nodes) add(node);
  }

  template <typename Node>
  void add(Node& node) {
    if constexpr (requires { node.body; }) add(node.body);
  }

  std::vector<std::string*> sections_;
  std::vector<std::string*> values_;
};

}  // namespace

void renameSections(ast::File& file) {
  const Mentions mentions(file);
  LegalNames names;
  for (const std::string* name : mentions.ofSections()) names.reserve(*name);
  for (const std::string* name : mentions.ofValues()) names.reserve(*name);

  std::unordered_map<std::string, std::string> renamed;
  const auto rename = [&](const std::string& name) {
    if (!renamed.contains(name)) renamed.emplace(name, names.make(name, "section"));
  };
  for (const std::string* name : mentions.ofSections()) {
    if (!isSectionName(*name)) rename(*name);
  }
  // An importer's variables have legal names, so any other value is a section.
  for (const std::string* name : mentions.ofValues()) {
    if (!isValueName(*name)) rename(*name);
  }

  for (const auto& places : {mentions.ofSections(), mentions.ofValues()}) {
    for (std::string* name : places) {
      if (const auto found = renamed.find(*name); found != renamed.end()) *name = found->second;
    }
  }
}

}  // namespace ff
