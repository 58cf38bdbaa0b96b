#include "compiler/tools/lsp/features/ScriptRename.h"

#include "compiler/frontend/fightscript/BookScripts.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "compiler/tools/lsp/features/Navigation.h"
#include "compiler/tools/lsp/features/RenameCheck.h"

namespace ff::lsp {
namespace {

/// The script would clash with a global, be hidden by a local, or hide a member or a section that
/// is used as a value.
void refuseScriptName(const std::string& name, const BookIndex& index) {
  const auto refuseAt = [&](SourceRange range) {
    throw Refusal("the script would be called `{}`, which is taken in {}; choose another name",
                  name, index.locationOf(range).describe());
  };
  if (const Definition* global = index.definitions().findGlobal(name)) refuseAt(global->range);
  for (const auto& [range, definition] : index.mentions()) {
    const Location location = index.locationOf(range);
    if (definition->name != name || location.document->isLibrary() || location.document->isScript())
      continue;
    const std::optional<Token> token = tokenAt(location.document->whole(), location.range.begin);
    if (definition->isLocal() || (token && token->role == TokenRole::Name)) refuseAt(range);
  }
}

}  // namespace

ScriptRename planScriptRename(const Workspace& workspace,
                              const std::vector<std::filesystem::path>& mainFiles,
                              const std::filesystem::path& from, const std::filesystem::path& to) {
  const Renaming renaming{Definition::Kind::Script, fight::scriptNameOf(from),
                          fight::scriptNameOf(to)};
  if (renaming.oldName == renaming.newName) return {};
  const Focus focus = focusOnNames({renaming.oldName, renaming.newName});

  std::map<std::pair<std::filesystem::path, std::uint32_t>, Location> found;
  for (const std::filesystem::path& mainFile : mainFiles) {
    const BookIndex index(workspace, mainFile, focus);
    const Definition* script = index.definitions().findGlobal(renaming.oldName);
    if (script == nullptr || script->kind != Definition::Kind::Script) continue;
    refuseScriptName(renaming.newName, index);
    refuseHiddenMentions(renaming, index, focus);
    for (const Mention& mention : index.mentions()) {
      if (mention.definition != script || mention.isDeclaration()) continue;
      const Location location = index.locationOf(mention.range);
      found[{location.document->key, location.range.begin}] = location;
    }
  }
  ScriptRename plan{renaming.newName};
  for (auto& [position, location] : found) plan.locations.push_back(std::move(location));
  return plan;
}

}  // namespace ff::lsp
