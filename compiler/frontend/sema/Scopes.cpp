#include "compiler/frontend/sema/Scopes.h"

namespace ff::sema {

const Symbol* GlobalScope::declare(Symbol symbol) {
  Symbol& kept = symbols_.emplace_back(std::move(symbol));
  const auto [entry, isNew] = modules_[kept.module].names.emplace(kept.name.text, &kept);
  return isNew ? nullptr : entry->second;
}

void GlobalScope::declareMember(const std::string& name, EnumMember member) {
  modules_[member.type->module].members[name].push_back(member);
}

Symbol* GlobalScope::find(const std::string& name, ModuleId from) {
  return find(name, from, from + 1 < modules_.size());
}

Symbol* GlobalScope::findPublic(const std::string& name, ModuleId from) {
  return find(name, from, false);
}

const Symbol* GlobalScope::findHidden(const std::string& name) const {
  for (const Module& module : modules_) {
    const auto found = module.names.find(name);
    if (found != module.names.end() && found->second->isHidden) return found->second;
  }
  return nullptr;
}

Symbol* GlobalScope::find(const std::string& name, ModuleId from, bool seesHidden) {
  for (ModuleId module = from + 1; module-- > 0;) {
    if (const auto found = modules_[module].names.find(name);
        found != modules_[module].names.end() && (seesHidden || !found->second->isHidden)) {
      return found->second->replacement != nullptr ? found->second->replacement : found->second;
    }
  }
  return nullptr;
}

std::vector<EnumMember> GlobalScope::findMembers(const std::string& name, ModuleId from) const {
  for (ModuleId module = from + 1; module-- > 0;) {
    if (const auto found = modules_[module].members.find(name);
        found != modules_[module].members.end()) {
      return found->second;
    }
  }
  return {};
}

void GlobalScope::offerNames(Speller& speller) const {
  for (const Module& module : modules_) {
    for (const auto& [name, symbol] : module.names) {
      if (!symbol->isHidden) speller.consider(name);
    }
    for (const auto& [name, members] : module.members) speller.consider(name);
  }
}

std::vector<LocalScope::Local> LocalScope::leaveBlock() {
  std::vector<Local> gone;
  for (; !locals_.empty() && locals_.back().block == block_; locals_.pop_back()) {
    byName_[locals_.back().name.text].pop_back();
    gone.push_back(std::move(locals_.back()));
  }
  --block_;
  return gone;
}

const LocalScope::Local* LocalScope::declare(Local local) {
  const Local* earlier = find(local.name.text);
  local.block = block_;
  Local& kept = locals_.emplace_back(std::move(local));
  byName_[kept.name.text].push_back(&kept);
  return earlier != nullptr && earlier->block == block_ ? earlier : nullptr;
}

LocalScope::Local* LocalScope::find(const std::string& name) {
  const auto found = byName_.find(name);
  return found != byName_.end() && !found->second.empty() ? found->second.back() : nullptr;
}

void LocalScope::offerNames(Speller& speller) const {
  for (const Local& local : locals_) speller.consider(local.name.text);
}

}  // namespace ff::sema
